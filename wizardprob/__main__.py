"""`python -m wizardprob`."""

from wizardprob.cli import main

raise SystemExit(main())
