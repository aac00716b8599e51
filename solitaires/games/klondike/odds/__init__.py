"""The figures beside a Klondike table.

estimates  from rollouts to figures with intervals; also the first guess, which needs no compiler
chance     the chance to win and the money to expect, in any deal or a picked one
ceiling    how often a player who saw every card could win
judging    what a move cost, and how lucky its card was
lessons    why a move that cost something was wrong
measured   what whole deals come to, for the menu
"""
