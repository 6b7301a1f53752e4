"""Reads maps as people bring them.

`forms` cuts the text into cells, `remarks` and `tables` take away what surrounds the map, and `reading`
decides what the cells mean, from the traditions in `symbols`.
"""
