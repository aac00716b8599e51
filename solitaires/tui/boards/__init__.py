"""One board a game: the module named after the game, with its class as `BOARD`."""
