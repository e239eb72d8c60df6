"""One file for each revision, named after its area and its number."""
