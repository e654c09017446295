"""Write the notebooks of every language from wizardprob/content, and delete those whose page is gone.

python scripts/notebooks.py
"""

from wizardprob.content.notebooks import all_notebooks
from wizardprob.support.packaged import PACKAGED, packaged

if __name__ == "__main__":
    notebooks = {PACKAGED / path: text for path, text in all_notebooks()}
    for path in set(packaged()) - set(notebooks):
        path.unlink()
    for path, text in notebooks.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
