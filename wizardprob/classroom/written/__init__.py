"""Exercises that a teacher has written or reworded in a form. They are data, and no code of theirs runs."""
