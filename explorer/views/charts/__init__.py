"""Runs as Plotly figures.

Figures are plain dicts, which `plotly.graph_objects.Figure` accepts, because building the objects
would take longer than solving a small world. `layout.meta` tells the stage which traces are indexed
by k (`follow`) and which of them places the cursor (`lead`).
"""
