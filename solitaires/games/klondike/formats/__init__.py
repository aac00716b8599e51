"""Deals and positions to and from other programs.

reading   finds the deals in a text, whatever their format
partial   reads one position as a player knows it, with `??` for unseen cards
programs  the formats of particular programs; `pysol` has PySolFC's numbered deals
shapes    plain rows of cards, as a list or as a table
layout    checks that play could have reached a position
"""
