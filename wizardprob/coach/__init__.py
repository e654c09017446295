"""The practice game solved, advice, bots and the review of a game."""
