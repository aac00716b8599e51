"""A game that is played elsewhere, for `advise`: in another program, or on a real table.

unknown_cards  naming the cards that come to light, and the gaps that are left
gap_advice     the chance and the hint in spite of gaps
game           Klondike with all that, for the controller
"""
