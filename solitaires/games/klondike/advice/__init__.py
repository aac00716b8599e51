"""What the player is told: chances, hints, judgements and spoilers."""
