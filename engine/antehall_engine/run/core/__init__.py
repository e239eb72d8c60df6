"""The stored state of a run, and the working copy that a command edits."""
