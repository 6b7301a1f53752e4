"""Print-style pictures: black on white, and clear without colour.

Each is a `Drawing`, which gives a Plotly figure for `run.plot` and for the page's SVG export, or a
picture that a notebook shows without any script.
"""
