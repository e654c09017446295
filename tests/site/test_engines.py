"""A game and a lesson on the site in Chromium, Firefox and WebKit: with a reload, a download, and offline."""

from wizardprob.classroom import course
from wizardprob.game.saving import from_code, load_game

READY = "document.documentElement.hasAttribute('data-ready')"
NEXT_STEP = "[data-focus]"


def play(engine, taps):
    for _tap in range(taps):
        if engine.count("[data-phase=over]"):
            return
        engine.tap(NEXT_STEP)
        engine.settle()
        assert engine.count(".wp-messages .wp-bad") == 0, engine.read(".wp-messages")


def shown_game(engine):
    return from_code(engine.evaluate("document.querySelector('[data-copy]').dataset.copy"))


def test_a_game_and_a_lesson(engine, space):
    engine.open(space.base + "en/play.html")
    engine.wait_for("document.documentElement.hasAttribute('data-offline')")
    space.go_offline()
    engine.type("[name=name0]", "Zoë")
    engine.tap("[data-do=start]")
    engine.settle()
    play(engine, 10)
    game = shown_game(engine)
    engine.reload()
    engine.wait_for(READY)
    assert shown_game(engine) == game and len(game.events) > 5
    play(engine, 400)
    engine.evaluate("document.querySelectorAll('.wp details').forEach((fold) => (fold.open = true))")
    assert load_game(engine.download("[data-do=download]")).over

    engine.tap("nav a", "Start page")
    engine.tap("a[href='lesson2.html']")
    engine.wait("[name=tries]")
    engine.wait_for(READY)
    engine.tap("[data-do=guess]")
    engine.settle()
    engine.tap("#step-1 a[rel=next]")
    engine.tap("[data-do=run][data-value='100']")
    engine.wait(".wp-results:not([data-falling]) .wp-piles > *")
    engine.tap("button", "Whole text")
    engine.tap("button", "Show the exact answer")
    engine.settle()
    engine.tap("[data-do=working]")
    engine.wait(".wp-working mfrac")
    answer = course.exercises(2)[0].answer_text.split(" ")[0]
    engine.type("[name=answer0]", answer + "\n")
    engine.wait(".wp-exercise .wp-good")
    engine.reload()
    engine.wait(".wp-exercise .wp-good")
    assert f"{answer} (right)" in engine.download("button", "Download my answers").read_text("utf-8-sig")
    assert [url for url in engine.requests if not url.startswith(space.base)] == []
