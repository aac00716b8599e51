"""Frustration: call the ranks in turn, and never turn the one you call."""
