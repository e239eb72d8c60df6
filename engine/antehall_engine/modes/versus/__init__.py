"""The mode `versus`: its options and views, the course of a match, and duels."""
