"""A learned value of the table just before a card turns. docs/klondike-methods.md gives the method.

spot       a position in which the face-down cards are only counted
outlook    what might be played before any further card turns
features   the rows of the network that a spot selects
network    the value of a spot
plans      the ways to turn the next card
ahead      looking past the next card
endgame    true best play, with few cards unseen
kernels    all of that, compiled
fitted     the constants
seen       from a view to a spot, and to worlds that agree with it
routes     the steps that lead to each plan
reckoner   the plans of a spot, ranked

Only `kernels` and `reckoner` load numba. The rest also runs as plain Python, for a first figure.
"""
