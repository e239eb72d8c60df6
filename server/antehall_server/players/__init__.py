"""Who a player is: tokens and profiles."""
