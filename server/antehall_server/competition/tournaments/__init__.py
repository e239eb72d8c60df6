"""Tournaments: a pure state machine, and a driver that any node may run."""
