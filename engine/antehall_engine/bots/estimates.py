"""What the hard bot believes about items whose worth a trial of one hand does not show.

An item that is not named here is worth what it scores, so new content needs no entry.
"""

# Jokers.

# How a counter moves in a round, in the hands of a bot that does not play for it.
GROWTH = {
    "castle": 8,
    "constellation": 0.08,
    "flash_card": 0.7,
    "hologram": 0.02,
    "ice_cream": -10,
    "popcorn": -3,
    "ramen": -0.1,
    "red_card": 0.3,
    "runner": 5,
    "spare_trousers": 1.5,
    "square_joker": 1,
    "wee_joker": 4,
    "yorick": 0.4,
}
# Dollars a round, or their worth in cards, beyond the joker's line of the cash-out.
INCOME = {
    "astronomer": 2,
    "burnt_joker": 2,
    "business_card": 2.5,
    "cartomancer": 2.5,
    "certificate": 1,
    "chaos_the_clown": 2,
    "delayed_gratification": -1,  # The bot seldom gets through a round without a discard.
    "egg": 1.5,
    "hallucination": 1,
    "mail_in_rebate": 3.5,
    "reserved_parking": 1,
    "rocket": 2,
    "rough_gem": 2,
    "space_joker": 2,
    "to_do_list": 1,
    "to_the_moon": 2.5,
}
# What it does to a round's score at moments, or in ways, that the sample hands leave out.
FACTOR = {
    "acrobat": 1.45,
    "blackboard": 1.25,
    "card_sharp": 1.7,
    "dusk": 1.08,
    "four_fingers": 1.2,
    "gros_michel": 0.93,
    "hiker": 1.15,
    "loyalty_card": 1.35,
    "mr_bones": 1.2,
    "mystic_summit": 1.15,
    "seltzer": 0.85,
    "shortcut": 1.08,
    "smeared_joker": 1.2,
    "supernova": 1.08,
}
# These destroy other jokers, or need a way of playing that the bot does not have.
SHUNNED = frozenset({"ceremonial_dagger", "madness", "marble_joker", "obelisk"})

# Dollars.

VOUCHER_WORTH = {
    "antimatter": 40,
    "clearance_sale": 14,
    "grabber": 22,
    "hone": 5,
    "liquidation": 14,
    "nacho_tong": 20,
    "overstock": 16,
    "overstock_plus": 14,
    "paint_brush": 16,
    "palette": 15,
    "recyclomancy": 11,
    "reroll_glut": 8,
    "reroll_surplus": 9,
    "seed_money": 5,
    "telescope": 10,
    "wasteful": 13,
}
CONSUMABLE_WORTH = {
    "aura": 5,
    "black_hole": 25,
    "cryptid": 3,
    "death": 3,
    "deja_vu": 3,
    "immolate": 18,
    "judgement": 6,
    "justice": 3.5,
    "medium": 3,
    "talisman": 4,
    "the_chariot": 3.5,
    "the_devil": 2.5,
    "the_emperor": 4,
    "the_empress": 4,
    "the_fool": 3,
    "the_hanged_man": 3,
    "the_hierophant": 3,
    "the_high_priestess": 4,
    "the_lovers": 2,
    "the_magician": 3.5,
    "the_soul": 30,
    "the_wheel_of_fortune": 2.5,
    "trance": 4,
}
SUIT_CHANGE_WORTH = 4
