"""The static site: its build, and the Python that runs in its web worker."""
