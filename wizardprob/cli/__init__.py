"""The command line: argument parsing and printing only."""

from wizardprob.cli.program import main

__all__ = ["main"]
