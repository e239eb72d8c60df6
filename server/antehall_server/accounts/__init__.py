"""Accounts, and who is let in: signing up and in, revoked tokens, bans and mutes."""
