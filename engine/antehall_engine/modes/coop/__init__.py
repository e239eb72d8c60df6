"""The mode `coop`: its options and views, and the course of a team's game."""
