"""Deals to and from other programs."""
