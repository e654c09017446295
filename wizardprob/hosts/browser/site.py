"""Writes the static site: a page for each language and name, what they need, and what keeps it offline."""

import hashlib
import json
import lzma
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from wizardprob.hosts.browser import pages
from wizardprob.hosts.browser.downloads import PLOTLY, XZ, cache_folder, npm_files, program
from wizardprob.hosts.browser.libraries import Libraries, libraries
from wizardprob.hosts.browser.licences import licences
from wizardprob.hosts.browser.lite import lite_files
from wizardprob.hosts.browser.package_parts import package_parts
from wizardprob.hosts.browser.pyodide import pyodide_files
from wizardprob.hosts.browser.splitting import CORE, STANDARD, Files
from wizardprob.support.files import write_atomically
from wizardprob.support.language import LANGUAGES, _, language
from wizardprob.support.site_source import PARTS, Read
from wizardprob.views.kit.scripts import WEB, bundle, static

ICONS = ("icon.svg", "icon-180.png", "icon-512.png")
VERSION_MARK = "wizardprob-version-to-be-filled-in"

Report = Callable[[str], None]


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class HashedAssets:
    """Files whose names hold their hash, so that a browser never takes one version's for another's."""

    def __init__(self) -> None:
        self.paths: dict[str, str] = {}
        self.files: Files = {}

    def add(self, name: str, content: bytes, suffix: str = "") -> str:
        """Returns the file's path below the site's root."""
        plain = PurePosixPath(name)
        path = f"assets/{plain.stem}-{_sha256(content)[:12]}{suffix or plain.suffix}"
        self.paths[name], self.files[path] = path, content
        return path

    def add_packed(self, name: str, content: bytes) -> str:
        """For what few web spaces would compress."""
        return self.add(name, packed(content), ".bin")


def packed(content: bytes) -> bytes:
    """As xz, which is a quarter smaller than gzip. Making it is slow, so it is cached."""
    cached = cache_folder() / "packed" / f"{_sha256(content)[:20]}.xz"
    if not cached.exists():
        write_atomically(cached, lzma.compress(content, check=lzma.CHECK_CRC32))
    return cached.read_bytes()


def _with_facts(script: str, **facts: object) -> bytes:
    return f"const SITE = {json.dumps(facts, separators=(',', ':'))};\n{bundle(script)}".encode()


def _xz_reader() -> bytes:
    """Browsers cannot unpack xz. This library can, and gives itself to `this`, which a module lacks."""
    library = npm_files(XZ)["dist/package/xz-decompress.min.js"]
    return b'const { XzReadableStream } = new (function () {\n%s\n})()["xz-decompress"];\n' % library


def _assets(code: Libraries) -> HashedAssets:
    assets, pyodide = HashedAssets(), pyodide_files()
    assets.add("page.css", (static("page.css") + static("panel.css")).encode())
    for name in ICONS:
        assets.add(name, (WEB / name).read_bytes())
    # Some web spaces know neither .mjs nor .wasm.
    assets.add("pyodide.js", pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL")[0])
    assets.add_packed("pyodide.asm.xz", pyodide["pyodide.asm.mjs"])
    assets.add("pyodide.asm.js", pyodide["pyodide.asm.mjs"])  # for where a policy forbids an unpacked script
    assets.add_packed("pyodide.wasm", pyodide["pyodide.asm.wasm"])
    assets.add("plotly.js", npm_files(PLOTLY)["plotly-basic.min.js"])
    files = {name: assets.add_packed(f"{name}.zip", each.content) for name, each in code.by_name.items()}
    late = {name: code.by_name[name].facts(files[name]) for name in files if name not in (CORE, STANDARD)}
    shared = {name: path for name, path in assets.paths.items() if name.removesuffix(".zip") not in late}
    worker = _with_facts(
        "worker.js",
        assets=shared,
        sizes={path: len(content) for path, content in assets.files.items()},
        libraries=late,
        pages=code.by_page,
        lockInfo=json.loads(pyodide["pyodide-lock.json"])["info"],
    )
    shared["worker.js"] = assets.add("worker.js", _xz_reader() + worker)
    assets.add("site.js", _with_facts("site.js", assets=shared, lateFiles=[files[name] for name in late]))
    return assets


def _without_pages(lessons: Sequence[Path], report: Report) -> tuple[HashedAssets, Files]:
    """The assets, and the other files of which a SCORM package is made."""
    for needed in ("node", "npm"):
        program(needed)
    report(_("Fetching Pyodide and the libraries, unless they are cached …"))
    archives = libraries(lessons, lambda names: report(_("Compiling {names} …", names=", ".join(names))))
    assets = _assets(archives)
    others = {"licences.txt": licences().encode()}
    return assets, others | {PARTS: package_parts(assets.files | others, assets.paths, lessons)}


def built_site(lessons: Sequence[Path], report: Report = lambda text: None) -> Read:
    """As much of a site as a SCORM package takes."""
    assets, others = _without_pages(lessons, report)
    return (assets.files | others).__getitem__


def site_files(
    *, pupils: bool = False, lab: bool = False, lessons: Sequence[Path] = (), report: Report = print
) -> Files:
    """Every file of the site, by its path."""
    assets, others = _without_pages(lessons, report)
    report(_("Drawing the pages …"))
    site = pages.Site(assets.paths, VERSION_MARK, pupils, lab, lessons)
    documents = {"index.html": site.index()}
    for lang in LANGUAGES:
        with language(lang):
            documents |= {f"{lang}/{name}": html for name, html in site.pages().items()}
            others |= {f"{lang}/{name}": text.encode() for name, text in site.manifests().items()}
    contents = json.dumps([documents, bundle("offline.js"), *map(_sha256, others.values())])
    version = _sha256(contents.encode())[:16]
    stamped = {path: _stamped(html, version) for path, html in documents.items()}
    checked = assets.files | others
    # The offline copy is fetched in this order, so that the next tap's code does not wait for sympy.
    by_size = sorted(checked, key=lambda path: len(checked[path]))
    hashes = {path: _sha256(checked[path]) for path in by_size} | dict.fromkeys(stamped, "")
    offline = _with_facts("offline.js", version=version, hashes=hashes)
    if lab:  # JupyterLite has a service worker of its own, so ours does not list its files.
        report(_("Building JupyterLite …"))
        checked |= lite_files(assets.paths["plotly.js"], pupils=pupils, lessons=lessons)
    # In this order, a site that is read while it is written never names a file that is not there yet.
    return checked | stamped | {".nojekyll": b"", "offline.js": offline}


def _stamped(html: str, version: str) -> bytes:
    if VERSION_MARK not in html:
        html = html.replace("<head>", f'<head><meta name="version" content="{VERSION_MARK}">', 1)
    return html.replace(VERSION_MARK, version).encode()
