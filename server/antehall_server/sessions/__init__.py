"""One connection: its hello, its limits, entering and leaving rooms, and its subscriptions."""
