"""RACK-O: sort a rack of ten numbered cards before the bots do.

Read `rack`, `rules`, `view`, `bots`, `odds` and `game` first: they are plain Python. `estimates`
and `batch` play many deals, with the compiled copy of the rules and bots in `kernels/`.
"""
