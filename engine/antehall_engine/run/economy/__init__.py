"""How items are rolled, priced, offered, bought, used and sold."""
