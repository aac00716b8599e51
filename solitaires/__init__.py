"""Card games in the terminal, with your true odds after every move."""
