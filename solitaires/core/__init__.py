"""Cards, shuffles, figures and the game protocol."""
