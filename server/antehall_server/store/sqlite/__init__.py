"""The store for one node with nothing to install."""
