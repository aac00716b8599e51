"""The solver's kernels. Read them in this order; docs/solver.md argues each pruning rule.

cards      sets of cards as bits
reach      the stock cards that drawing can reach, and what a limit on passes charges for them
position   what the search keeps of a table, and how a step changes it
deadlock   a quick proof that some card can never be turned
choices    the steps worth trying, and in which order
compiling  what lets kernels call the plain functions above
memory     the positions already met
search     one depth-first run
ladder     runs, restarts and easier games, until there is a verdict
shorten    a winning line without its detours
worlds     many arrangements of the unseen cards

Three modules of plain Python lead to them: `encoding` turns a table into the kernels' numbers,
`run` drives one search to its verdict and winning line, and `verdicts` is what others ask.

numba cannot type `:=` in a condition, so there is none here.
"""
