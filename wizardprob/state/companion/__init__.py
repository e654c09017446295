"""The companion's game: a table with real dice, at which one player tells what they know."""
