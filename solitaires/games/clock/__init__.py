"""Clock: thirteen piles on a dial, and a race against the fourth king."""
