"""What a site says when it starts, and when the device, the web space or a frame keeps it from working."""

from markupsafe import Markup

from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join


def texts() -> dict[str, str]:
    """For web/site.js, by name. A `Failure` of web/web-space.js has one of these names as its reason."""
    return {
        "starting": _("Starting … You can already tap."),
        "waiting": _("Starting …"),
        "loading": _("Loading a part that is needed for the first time …"),
        **_about_the_device(),
        **_about_the_web_space(),
        **_about_a_frame(),
    }


def _about_the_device() -> dict[str, str]:
    return {
        "file": _(
            "This page was opened as a file. It needs a web server: try 'wizardprob site FOLDER --serve'."
        ),
        "old": _("This browser is too old, or has WebAssembly switched off. On iPads it takes iPadOS 16.4."),
        "network": _("The app could not be loaded. Check the connection, and try again."),
        "broken": _("The app could not start on this device. Close other tabs, and try again."),
        "crashed": _(
            "Last time, the browser's tab crashed while the app was starting, so it was not started now. "
            "The device may have been short of memory. Close other tabs and apps, and try again."
        ),
    }


def _about_the_web_space() -> dict[str, str]:
    return {
        "wasm": _(
            "The web space forbids WebAssembly, which the app runs on. This device is not at fault. "
            "Use another web space, or ask whoever runs this one to add 'wasm-unsafe-eval' "
            "to script-src in its Content-Security-Policy."
        ),
        "policy": _(
            "The web space forbids the app to load its own files. This device is not at fault. "
            "Use another web space, or ask whoever runs this one to relax its Content-Security-Policy."
        ),
        "styles": _(
            "The web space forbids the app's styles, so parts of this page look wrong. Ask whoever runs it "
            "to add 'unsafe-inline' to style-src in its Content-Security-Policy."
        ),
        "missing": _(
            "The web space did not deliver one of the app's files. If that stays so, upload the whole "
            "folder again, and ask whether the web space blocks this kind of file."
        ),
        "changed": _(
            "One of the app's files arrived changed. Upload the whole folder again. If that does not help, "
            "the web space or a filter in the network alters files."
        ),
        "text": _(
            "The web space sends scripts as text. Ask whoever runs it to send .js files as JavaScript."
        ),
        "noCopy": _("This site cannot be kept for use without a network."),
    }


def _about_a_frame() -> dict[str, str]:
    return {
        "sandbox": _(
            "The page or web space that shows this app has locked it into a sandbox, where it cannot save "
            "anything. Open this address in a tab of its own:"
        ),
        "locked": _(
            "In this sandbox the app may not load its own files, so it cannot start. Whoever embeds it "
            "can link to it instead, or add allow-same-origin to the sandbox."
        ),
        "download": _(
            "No download? Then the page that embeds this app forbids it: it lacks allow-downloads."
        ),
    }


def above_the_page() -> Markup:
    """Places for the script's messages, and the two messages that a page needs if no script runs."""
    still = h(
        "p", _("You can still read every text."), " ", h("a", _("Look the odds up now"), href="pocket.html")
    )
    again = h("button", _("Try again"), type="button")
    switched_off = _(
        "The app needs JavaScript, which the browser or the page that embeds it has switched off."
    )
    unstarted = _(
        "The app's script has not started. If the connection is good and the browser is not very old, "
        "the web space lacks the script, forbids it, or sends it as text."
    )
    return join(
        h("div.notice.failure", h("p"), still, again, role="alert"),
        h("div.notice.limits"),
        h("noscript", h("div.notice", h("p", switched_off), still)),
        h("div.unstarted", h("div.notice", h("p", unstarted), still)),
    )
