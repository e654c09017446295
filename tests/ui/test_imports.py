import subprocess
import sys


def test_the_first_screens_load_no_heavy_library():
    code = (
        "import sys; from wizardprob import ui; ui.play_round(); ui.play_game(); ui.check_odds();"
        "print({'numpy', 'scipy', 'sympy', 'plotly', 'nbformat'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
