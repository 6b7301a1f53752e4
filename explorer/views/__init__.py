"""Runs as what the stage draws: a scene, frames, panels and charts."""
