"""The tally: many people's games beside the exact law.

`sources` reads saves and lists of `results` into `pools` of `outcomes`. `findings` sets each pool
beside its `laws`, and `report` says so in words.
"""
