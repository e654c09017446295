"""`python -m wizardprob`."""

from wizardprob.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
