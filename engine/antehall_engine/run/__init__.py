"""One player's game: blinds, hands, the cash-out, the shop and the packs.

This package decides when things happen. What each item does is in `content`, which it never
imports: a run is handed its content as part of a ruleset.
"""
