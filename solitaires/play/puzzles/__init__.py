"""Learning from mistakes.

`puzzle.py` says what a puzzle is, and reads the shipped sets in `shipped/`.
"""
