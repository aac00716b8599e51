"""Drawing on a grid of cells: colours, cards, charts. Nothing here knows a game."""
