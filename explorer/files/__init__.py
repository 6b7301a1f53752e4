"""Maps, experiments and lessons as files and links, and runs as documents for other programs."""
