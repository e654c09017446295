"""What web/words.js needs to explain terms and to read aloud. A page gets it once, and no reply has it."""

import json
from functools import cache

from wizardprob.classroom.glossary import glossary
from wizardprob.support.language import _, language, localised, record
from wizardprob.support.locales import LOCALE_FOLDER


@cache
def words_for_browser(lang: str, *, with_terms: bool) -> dict[str, object]:
    """As JSON data: `Words` in web/types.d.ts."""
    with language(lang):
        terms = [
            {
                "name": term.name,
                "meaning": term.meaning,
                "example": term.example,
                "forms": term.in_any_text,
                "bold": term.only_in_bold,
            }
            for term in glossary()
        ]
        speech = json.loads(localised(LOCALE_FOLDER, "{}/speech.json").read_bytes())
        return {
            "lang": lang,
            "terms": terms if with_terms else [],
            "speech": speech | {"decimalMark": record().decimal_mark},
            "texts": {
                "example": _("Example:"),
                "read": _("Read aloud"),
                "readExercise": _("Read the exercise aloud"),
                "readExplanation": _("Read the explanation aloud"),
                "stop": _("Stop reading"),
            },
        }
