"""The Spanish chance solitaire: send each card home until the kings stop you."""
