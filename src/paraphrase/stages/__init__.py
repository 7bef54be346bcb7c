"""One module per DVC stage: its `Job`, and a `run` that reads, calls and writes.

`plan` imports them all, so each imports its heavy libraries inside functions.
"""
