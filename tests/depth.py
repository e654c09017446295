"""How deep the tests go. WIZARDPROB_TESTS=all adds the slow ones, and takes more seeds and examples."""

import os

IS_FULL = os.environ.get("WIZARDPROB_TESTS") == "all"


def at_depth(quick, full):
    return full if IS_FULL else quick
