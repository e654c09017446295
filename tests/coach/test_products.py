import os
import runpy
import subprocess
import sys

import numpy as np
import pytest

from wizardprob.coach import products

# Prints how often the other threads were woken: by the coach's work, then by the user's own.
WAKINGS = """
import os
import numpy as np
import psutil
from wizardprob.coach import advise
from wizardprob.game import Game, Setup

def times_asleep():
    others = [psutil.Process(each.id) for each in psutil.Process().threads() if each.id != os.getpid()]
    while any(thread.status() != psutil.STATUS_SLEEPING for thread in others):
        os.sched_yield()
    return sum(thread.num_ctx_switches().voluntary for thread in others)

def print_wakings(work):
    before = times_asleep()
    work()
    print(times_asleep() - before)

tables = [Game(Setup(list(names))) for names in ("AB", "ABCD")]
print_wakings(lambda: [advise(card="eighth-die"), *(advise(game, goal="win") for game in tables)])
print_wakings(lambda: np.ones((600, 600)) @ np.ones((600, 600)))
"""


@pytest.mark.parametrize("platform", ["linux", "emscripten"])
@pytest.mark.parametrize("shape", [(5, 120, 1), (32, 32, 1000), (600, 600, 3), (3, 4, 0)])
def test_a_product_is_numpys(monkeypatch, platform, shape):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        matrix_product = runpy.run_path(products.__file__)["matrix_product"]
    random = np.random.default_rng(1)
    left, right = random.random(shape[:2]), random.random(shape[1:])
    np.testing.assert_allclose(matrix_product(left, right), left @ right, rtol=1e-12)


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="It needs Linux, and two cores."
)
def test_the_coach_uses_one_thread_and_leaves_the_users_numpy_its_own():
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    done = subprocess.run([sys.executable, "-c", WAKINGS], env=settings, capture_output=True, check=True)
    coach, user = map(int, done.stdout.split())
    assert coach == 0 < user
