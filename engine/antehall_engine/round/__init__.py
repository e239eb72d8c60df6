"""One round of play: the piles, the choice of cards and the score. It is all that classic needs."""
