"""The stage: boards, timeline, charts and panels. Python decides everything; `web/` draws it.

A `Desk` holds one visitor's experiment. The browser posts edits to `routes`, and gets back a
`scene` (what is the same at every k) and windows of `frames` (what follows the timeline).
"""
