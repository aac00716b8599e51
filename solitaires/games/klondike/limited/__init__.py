"""The learned value under a limit on passes. It builds on `learned`.

Looking through the stock is no longer free, so an unseen draw is a chance event like a turned card.

events     drawing unseen cards, and worlds that say which come next
features   the rows of the network that a spot selects
network    the two values of a spot: the chance to win, and the cards that will go home
plans      the ways to reach the next event, or to stop
ahead      looking past the next event
kernels    all of that, compiled
reckoner   the plans of a spot, ranked

Only `kernels` and `reckoner` load numba.
"""
