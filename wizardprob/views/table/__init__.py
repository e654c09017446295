"""The pages that play on one screen: a single round, and a whole game with its set-up and review."""
