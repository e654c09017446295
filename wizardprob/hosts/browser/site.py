"""Writes the static site: a page for each language and name, what they need, and what keeps it offline."""

import gzip
import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from wizardprob.hosts.browser import pages
from wizardprob.hosts.browser.downloads import PLOTLY, npm_files, program
from wizardprob.hosts.browser.libraries import Files, Library, libraries
from wizardprob.hosts.browser.licences import licences
from wizardprob.hosts.browser.lite import lite_files
from wizardprob.hosts.browser.pyodide import pyodide_files
from wizardprob.support.language import LANGUAGES, _, language
from wizardprob.views.kit.scripts import WEB, bundle, static

AT_START = ("standard", "wizardprob")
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
        self.unpacked: Files = {}  # by name

    def add(self, name: str, content: bytes, suffix: str = "") -> str:
        """Returns the file's path below the site's root."""
        plain = PurePosixPath(name)
        path = f"assets/{plain.stem}-{_sha256(content)[:12]}{suffix or plain.suffix}"
        self.paths[name], self.files[path] = path, content
        return path

    def add_gzipped(self, name: str, content: bytes) -> None:
        """Few web spaces would compress these. Some unpack them, so a browser must know both forms."""
        self.add(name, gzip.compress(content, 6, mtime=0), ".bin")
        self.unpacked[name] = content


def _with_facts(script: str, **facts: object) -> bytes:
    return f"const SITE = {json.dumps(facts, separators=(',', ':'))};\n{bundle(script)}".encode()


def _assets(archives: dict[str, Library]) -> HashedAssets:
    assets, pyodide = HashedAssets(), pyodide_files()
    assets.add("page.css", (static("page.css") + static("panel.css")).encode())
    for name in ICONS:
        assets.add(name, (WEB / name).read_bytes())
    # Some web spaces know neither .mjs nor .wasm.
    assets.add("pyodide.js", pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL")[0])
    assets.add("pyodide.asm.js", pyodide["pyodide.asm.mjs"])
    assets.add_gzipped("pyodide.wasm", pyodide["pyodide.asm.wasm"])
    assets.add("plotly.js", npm_files(PLOTLY)["plotly-basic.min.js"])
    for name in AT_START:  # Compressed as a whole, they are a quarter smaller than file by file.
        assets.add_gzipped(f"{name}.zip", archives[name].content)
    late = {
        name: {
            "file": assets.add(f"{name}.zip", library.content),
            "modules": library.modules,
            "mustUnpack": library.must_unpack,
        }
        for name, library in archives.items()
        if name not in AT_START
    }
    sizes = {path: len(content) for path, content in (assets.files | assets.unpacked).items()}
    lock_info = json.loads(pyodide["pyodide-lock.json"])["info"]
    worker = _with_facts("worker.js", assets=assets.paths, sizes=sizes, libraries=late, lockInfo=lock_info)
    assets.add("worker.js", worker)
    files = {name: {"file": library["file"]} for name, library in late.items()}
    assets.add("site.js", _with_facts("site.js", assets=assets.paths, libraries=files))
    return assets


def site_files(
    *, pupils: bool = False, lab: bool = False, lessons: Sequence[Path] = (), report: Report = print
) -> Files:
    """Every file of the site, by its path."""
    for needed in ("node", "npm"):
        program(needed)
    report(_("Fetching Pyodide and the libraries, unless they are cached …"))
    archives = libraries(lessons, lambda names: report(_("Compiling {names} …", names=", ".join(names))))
    assets = _assets(archives)
    report(_("Drawing the pages …"))
    site = pages.Site(assets.paths, VERSION_MARK, pupils, lab, lessons)
    documents = {"index.html": site.index()}
    others = {"licences.txt": licences().encode()}
    for lang in LANGUAGES:
        with language(lang):
            documents |= {f"{lang}/{name}": html for name, html in site.pages().items()}
            others |= {f"{lang}/{name}": text.encode() for name, text in site.manifests().items()}
    contents = json.dumps([documents, bundle("offline.js"), *map(_sha256, others.values())])
    version = _sha256(contents.encode())[:16]
    stamped = {path: _stamped(html, version) for path, html in documents.items()}
    checked = assets.files | others
    hashes = dict.fromkeys(stamped, "") | {path: _sha256(content) for path, content in checked.items()}
    for name, content in assets.unpacked.items():
        hashes[assets.paths[name]] += f" {_sha256(content)}"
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
