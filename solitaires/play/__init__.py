"""A game in progress: history, saves, review and the worker."""
