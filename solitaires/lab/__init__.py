"""Experiments, the bots' arena and the shuffle audit."""
