"""RACK-O compiled: the rules and bots again, for playing very many deals. Importing loads numba.

Read `table`, `quick`, `play`, `opponents`, `sampling` and `expert`, in that order. Kernels allocate
nothing: each works on numpy records, which the plain functions at the end of its module build.
"""
