"""Rating positions without seeing a hidden card. docs/klondike-methods.md gives the method.

info_state        what the player knows of a table, and how a newly seen card changes that
worlds            from a view to an information state, and to arrangements of its unseen cards
reachability      the cards that might be played before another one turns
features          the network's inputs; `limited_features` has those for a limit on passes
network           the value of an information state
weights           the networks' weights, and the curves from their values to real chances
plans             the ways to turn the next card; `limited_plans` may also draw, or stop
rollouts          playing on by the best plans
endgame           true best play, with few cards unseen
evaluator         all of that compiled, and the plans of a position ranked

An *event* shows new cards: one turns, or under a limit on passes unseen ones are drawn.
Only `evaluator` loads numba. The rest also runs as plain Python, for a first guess.
"""
