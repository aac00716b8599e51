"""Playing a game. These modules are the live game; `controller.py` is the one to start with.

`analysis/` has what is worked out about games, `stored/` the saved games, and `background/` the
work that is kept off the screen's thread.
"""
