"""Learning from mistakes. Whatever is shown or played here is a view, so no hidden card turns.

`misplays.py` finds a move that gave something away, and `tutor.py` one that is about to.
`study.py` is the table on which either is explained, and on which a puzzle is tried.
`puzzle.py` says what a puzzle is, and reads the shipped sets in `shipped/`.
`sets.py` puts puzzles in order, and keeps which of them the player has solved.
"""
