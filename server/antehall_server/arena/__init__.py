"""`antehall arena`: plays bots on the same seeds, and compares them. It needs no server."""
