"""Experiments as files and links, and runs as tables for other programs."""
