"""One visitor's state, and the answers to the stage's requests. Start reading at `protocol`."""
