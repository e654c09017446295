"""A learning platform on loopback: scorm-again is its player, and it keeps each pupil's last commit."""

import json
from functools import partial
from urllib.parse import parse_qs, urlsplit

from tests.site.serving import BELOW, WebSpace, _Handler
from wizardprob.hosts.browser.downloads import Download, npm_files
from wizardprob.hosts.browser.libraries import unzipped

SCORM_AGAIN = Download(
    "scorm-again", "3.4.3", "f182724b4614c34a616a92d7e4d8967392013c5fae74116db98a5c5a11db5edb"
)
KEPT = ("cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status", "cmi.core.lesson_location")
# With `likeMoodle`, a commit sends only what has changed since the last, and claims success if it is lost.
PLAYER = b"""<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<body style="margin:0"><script src="scorm12.js"></script><script>
const query = new URLSearchParams(location.search), tracks = `tracks?pupil=${query.get("pupil")}`, sent = {};
function request(method, body) {
  const call = new XMLHttpRequest();
  call.open(method, tracks, false);
  call.send(body);
  return call;
}
const httpService = {
  updateSettings() {},
  processHttpRequest(url, values, isLast) {
    const isNew = ([name, value]) => !query.has("likeMoodle") || sent[name] !== value;
    const body = JSON.stringify(Object.fromEntries(Object.entries(values).filter(isNew)));
    Object.assign(sent, values);
    let isTaken = isLast || query.has("likeMoodle");
    try {
      isTaken = request("POST", body).status === 200;
    } catch { // as also while a frame is being left
      window.beacon = fetch(tracks, { method: "POST", body }).catch(() => {});
    }
    return { result: String(isTaken), errorCode: isTaken ? 0 : 101 };
  },
};
const settings = { lmsCommitUrl: "tracks", dataCommitFormat: "flattened", logLevel: 5 };
window.API = new Scorm12API(settings, httpService);
API.loadFromFlattenedJSON(JSON.parse(request("GET").responseText));
window.faults = [];
const setValue = API.LMSSetValue.bind(API);
API.LMSSetValue = (name, value) => {
  const result = setValue(name, value);
  if (result !== "true") faults.push([name, value]);
  return result;
};
</script>
<iframe name="sco" src="package/index.html" style="display:block;width:100%;height:100vh;border:0"></iframe>
"""


class Platform(WebSpace):
    """`tracks` has each pupil's values by their names. While it `is_refusing`, a commit gets an error."""

    def __init__(self, package):
        files = {f"package/{path}": content for path, content in unzipped(package).items()}
        super().__init__(
            files | {"player.html": PLAYER, "scorm12.js": npm_files(SCORM_AGAIN)["dist/scorm12.js"]}
        )
        self._server.RequestHandlerClass = partial(_TrackHandler, self)
        self.tracks, self.is_refusing = {}, False

    def launch(self, page, pupil, *, like_moodle=False):
        """The package's frame, once Python runs in it."""
        page.goto(f"{self.base}player.html?pupil={pupil}" + "&likeMoodle" * like_moodle)
        frame = page.frame("sco")
        frame.wait_for_selector("html[data-ready]", state="attached", timeout=180_000)
        return frame


class _TrackHandler(_Handler):
    @property
    def track(self):
        return self.space.tracks.setdefault(parse_qs(urlsplit(self.path).query)["pupil"][0], {})

    def do_GET(self):
        if not self.path.startswith(f"{BELOW}tracks"):
            return super().do_GET()
        return self.answer(200, {name: value for name, value in self.track.items() if name in KEPT})

    def do_POST(self):
        values = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.space.refuses("tracks"):
            return
        if not self.space.is_refusing:
            self.track.update(values)
        self.answer(500 if self.space.is_refusing else 200, {})

    def answer(self, status, data):
        content = json.dumps(data).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)
