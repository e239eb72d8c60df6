"""Ways to find an opponent."""
