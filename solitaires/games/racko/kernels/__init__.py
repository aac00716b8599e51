"""RACK-O compiled: the rules and bots again, for playing very many deals. Importing loads numba.

Read `table`, `play`, `sampling` and `expert`, in that order. Kernels allocate nothing: they work on
numpy records, which the plain `new_` functions build.
"""
