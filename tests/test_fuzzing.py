from random import Random

import pytest

from tests.depth import at_depth
from tests.fuzzing import is_refused, readers

READERS = readers()


@pytest.mark.parametrize("name", READERS)
def test_damaged_input_gets_only_clear_refusals(name):
    read, samples = READERS[name]
    for sample in samples:
        read(sample)
    rng = Random(name)
    tries = at_depth(48, 400)
    assert sum(is_refused(read, samples, rng) for _ in range(tries)) > tries / 8
