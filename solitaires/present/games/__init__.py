"""Each game's own part of the panel, and its ending."""
