"""What can be learnt from a run: settling, work, routes and the inside of an iteration."""
