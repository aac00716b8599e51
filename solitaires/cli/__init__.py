"""The commands. Each loads only what it needs."""
