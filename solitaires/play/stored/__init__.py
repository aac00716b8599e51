"""The saved games: their format, the library, and the index of them all."""
