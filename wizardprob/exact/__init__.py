"""Exact odds: integers inside, `Fraction`s outside."""
