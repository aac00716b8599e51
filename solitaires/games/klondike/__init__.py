"""Klondike, and the inspection of its deal."""
