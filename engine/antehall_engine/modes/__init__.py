"""The ways to play, behind one interface. A ruleset holds one instance of each."""
