"""Reports and figures as terminal text, for the commands and the screens alike."""
