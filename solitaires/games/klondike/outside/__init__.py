"""A game that is played elsewhere: in another program, or on a real table.

telling    the player says which cards have come to light
gaps       cards of the waste or the stock that are not known
forgotten  advice in spite of those
game       Klondike with all that, for the controller
"""
