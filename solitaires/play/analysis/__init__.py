"""What is worked out about games: a change in the odds, a review, and the record."""
