"""Reads maps as people bring them: `forms` finds the cells, `reading` decides what they mean."""
