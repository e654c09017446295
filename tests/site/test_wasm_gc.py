"""The site keeps off wasm-gc, which crashes Safari on iOS and iPadOS 18. test_lite.py watches JupyterLite."""

from base64 import b64encode

import pytest

from tests.browser.playing import play_on, start_game
from tests.site.compiled import IPAD, record_modules, small_modules_with_code, with_spy
from tests.site.serving import WebSpace
from wizardprob.hosts.browser.downloads import PYODIDE, XZ, npm_files
from wizardprob.hosts.browser.pyodide import pyodide_files, without_wasm_gc

REF_TEST = bytes([0xFB, 0x14])  # the instruction of wasm-gc that both of Pyodide's small modules use
PAGE = b"""<script>
new Worker("worker.js", {type: "module"}).onmessage = ({data}) => (window.result = data);
</script>"""
SLEEPER = b"""
const python = await (await import("./pyodide.mjs")).loadPyodide();
postMessage(await python.runPythonAsync("import time; time.sleep(0.01); 'awake'").catch(String));
"""


def test_a_game_on_an_ipad_compiles_no_wasm_gc(space, files, new_page):
    space.files = with_spy(files, r"assets/worker-.*")
    page = new_page(service_workers="block", **IPAD)
    compiled = record_modules(page)
    page.goto(space.base + "en/play.html")
    page.locator("[name=bot1]").select_option("expert")
    start_game(page, "Ada")
    play_on(page, 4)
    assert any("numpy" in path for path in space.served)
    (xz_reader,) = small_modules_with_code(compiled)  # It is compiled from C, so it has no use for wasm-gc.
    assert b64encode(xz_reader) in npm_files(XZ)["dist/package/xz-decompress.min.js"]


@pytest.mark.parametrize(("package", "expected"), [(lambda: npm_files(PYODIDE), 2), (pyodide_files, 0)])
def test_only_the_published_pyodide_has_such_modules_and_both_can_sleep(package, expected, new_page):
    page = new_page(**IPAD)
    compiled = record_modules(page)
    with WebSpace(with_spy(package() | {"index.html": PAGE, "worker.js": SLEEPER}, "worker.js")) as space:
        page.goto(space.base)
        assert page.wait_for_function("window.result").json_value() == "awake"
    assert [REF_TEST in module for module in small_modules_with_code(compiled)] == [True] * expected


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pyodide.asm.mjs", b"return new WebAssembly.Module(hex", b"return compileNow(hex"),
        ("pyodide.asm.mjs", b"canConstructWasm", b"mayCompile"),
        ("pyodide.asm.mjs", b"var arguments_=", b'var third="0061736d01000000";var arguments_='),
        ("pyodide.mjs", b"WebAssembly.compile(", b"new WebAssembly.Module("),
        ("pyodide.mjs", b'"AGFzbQ', b'"0061736d01'),
    ],
)
def test_a_pyodide_that_has_moved_the_code_stops_the_build(name, old, new):
    package = npm_files(PYODIDE)
    with pytest.raises(RuntimeError, match=name):
        without_wasm_gc(package | {name: package[name].replace(old, new)})
