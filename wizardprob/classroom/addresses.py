"""What a teacher's address stands for: a repository, a static site, or an app that is running."""

import os
import re
from dataclasses import dataclass, replace
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

from wizardprob.support.language import LANGUAGES, InputError, _, quoted

_MAX_LENGTH = 500
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?")
_LOOPBACK = re.compile(r"(localhost|127(\.[0-9]+){3})(:[0-9]+)?")
_PROVIDERS = {"github.com": "gh", "gitlab.com": "gl"}
_TWO_PART_NAMES = ("github.com", "codeberg.org", "bitbucket.org")
_OTHER_NAMES = {f"www.{host}": host for host in (*_PROVIDERS, *_TWO_PART_NAMES)} | {
    "github.dev": "github.com"
}
_SITE_HOSTS = (".github.io", ".gitlab.io", ".codeberg.page", ".pages.dev", ".netlify.app")
# Where a repository's name ends in the address of one of its pages: on GitLab, and on the other forges.
_REPOSITORY_PAGE = re.compile(
    r"(.+?)/-(?:/(.*))?|([^/]+/.+?)/"
    r"((?:src|tree|blob|raw|archive|commits?)/.+|(?:releases|issues|pulls|branches|tags|settings)(?:/.+)?)"
)
_REF_PAGE = re.compile(
    r"(?P<view>tree|blob|raw|src|archive|commits?|releases/tag|tags)/"
    r"((branch|tag|commit|refs/heads|refs/tags)/)?(?P<rest>.+?)(\.zip|\.tar\.gz)?"
)
_SINGLE_REF = re.compile(r"main|master|HEAD|[0-9a-f]{7,40}")
_PROJECT_ENTRY = re.compile(
    r"binder|docs|notebooks|scripts|tests|wizardprob|LICENSE|\..+|.+\.(md|py|toml|json)"
)
_APP_ROUTE = re.compile(r"(?P<base>.*?)/(?:voila/render|lab(?:/workspaces/[^/]+)?/tree)/(?P<notebook>.*)")


@dataclass(frozen=True)
class Repository:
    """A public copy of this project. A link that was pasted may have named a hub for it."""

    host: str
    path: str
    ref: str | None = None
    hub: str | None = None

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    @property
    def spec(self) -> str:
        """How BinderHub names it."""
        provider = _PROVIDERS.get(self.host, "git")
        name = {"gh": self.path, "gl": quote(self.path, safe=""), "git": quote(self.url, safe="")}[provider]
        return f"{provider}/{name}"


@dataclass(frozen=True)
class SiteAddress:
    """What `wizardprob site` wrote, on a web space. `root` is the address of its folder."""

    root: str


@dataclass(frozen=True)
class RunningApp:
    """A server of `wizardprob play` or `lab`. `root` is the address of the folder of its pages."""

    root: str
    token: str
    suffix: str = ".ipynb"


def parse_address(given: str, *, site: bool = False) -> Repository | SiteAddress | RunningApp:
    """What an address stands for. One that could be a site's or a repository's is a site's only if `site`."""
    url = _split(given)
    query = {key: values[0] for key, values in parse_qs(url.query).items()}
    if repository := _from_launch_link(url, query):
        return _pages_of(repository) if site else repository
    if url.netloc in (*_PROVIDERS, *_TWO_PART_NAMES):
        repository = _repository(url, given)
        return _pages_of(repository) if site else repository
    if _is_app(url, query):
        return _running_app(url, query.get("token"))
    is_page = url.path.endswith(".html") and not _REPOSITORY_PAGE.fullmatch(url.path[1:])
    if site or is_page or not url.path or url.netloc.endswith(_SITE_HOSTS) or is_local(url.geturl()):
        return _site(url)
    return _repository(url, given)


def hub_address(given: str) -> str:
    """A JupyterHub's own address, from that of any of its pages."""
    try:
        url = _split(given if "://" in given else f"https://{given.strip()}")
    except InputError:
        message = _("{given} is not the address of a JupyterHub. Begin with https://.", given=quoted(given))
        raise InputError(message) from None
    return _joined(url, re.sub("/(hub|user)(/.*)?$", "", url.path))


def is_local(url: str) -> bool:
    """Whether only the computer that serves this address can open it."""
    return bool(_LOOPBACK.fullmatch(urlsplit(url).netloc))


def own_repository() -> str:
    """The repository that Binder started this server from, if it did."""
    return os.environ.get("BINDER_REPO_URL", "")


def own_server() -> str:
    """The link that `wizardprob play` or `lab` printed, if one of them runs this program."""
    return os.environ.get("WIZARDPROB_SERVER", "")


def _unusable(given: str) -> InputError:
    return InputError(
        _(
            "{given} is not a public repository or a site. "
            "Use OWNER/REPOSITORY for GitHub, or the whole https address.",
            given=quoted(given),
        )
    )


def _split(given: str) -> SplitResult:
    """The parts of an address as people paste it. The path has no slash at its end."""
    text = given.strip().lstrip("<\"'(„“").rstrip(">\"')“”.,;")
    text = re.sub(r"^ssh://git@([^:/]+)(?::[0-9]+)?[:/]|^git@([^:/]+)[:/]", r"\1\2/", text)
    text = re.sub(r"^https://raw\.githubusercontent\.com/([^/]+/[^/]+)", r"github.com/\1/raw", text)
    if re.fullmatch(r"[\w-]+/[^/]+(/|/(tree|blob)/.+)?", text):
        text = f"github.com/{text}"
    if not re.match("(?i)https?://", text):
        is_on_own_network = re.match(r"(localhost|[0-9.]+)(:|/|$)", text)
        text = ("http://" if is_on_own_network else "https://") + text
    if "@" in text.split("/")[2]:
        raise InputError(
            _("Leave the user name and password out of the address: everyone will see the link.")
        )
    if len(text) > _MAX_LENGTH or not text.isprintable() or " " in text:
        raise _unusable(given)
    try:
        url = urlsplit(text)
    except ValueError:
        raise _unusable(given) from None
    host = _in_ascii(url.netloc.lower())
    host = _OTHER_NAMES.get(host, host)
    if not _HOST.fullmatch(host) or not ("." in host or "://" in given or _LOOPBACK.fullmatch(host)):
        raise _unusable(given)
    return url._replace(netloc=host, path=url.path.rstrip("/"))


def _in_ascii(host: str) -> str:
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return ""


def _joined(url: SplitResult, path: str) -> str:
    return f"{url.scheme}://{url.netloc}{quote(path, safe='/%~+@')}"


def _from_launch_link(url: SplitResult, query: dict[str, str]) -> Repository | None:
    """The repository in a link to Binder or to nbgitpuller."""
    if launch := re.fullmatch(r".*/v2/(gh)/([^/]+/[^/]+)/(.+)|.*/v2/(gl|git)/([^/]+)/(.+)", url.path):
        provider, name, ref = map(unquote, filter(None, launch.groups()))
        address = {"gh": "github.com/", "gl": "gitlab.com/", "git": ""}[provider] + name
        return replace(_repository(_split(address), address), ref=None if ref == "HEAD" else ref)
    if url.path.endswith("/git-pull") and "repo" in query:
        repository = _repository(_split(query["repo"]), query["repo"])
        return replace(repository, ref=query.get("branch"), hub=hub_address(_joined(url, url.path)))
    return None


def _repository(url: SplitResult, given: str) -> Repository:
    name, page = url.path[1:], ""
    if url.netloc in _TWO_PART_NAMES:
        parts = name.split("/")
        name, page = "/".join(parts[:2]), "/".join(parts[2:])
    elif found := _REPOSITORY_PAGE.fullmatch(name):
        name, page = found[1] or found[3], found[2] or found[4] or ""
    if url.netloc in _PROVIDERS:
        name = name.removesuffix(".git")
    needs_owner = url.netloc in (*_PROVIDERS, *_TWO_PART_NAMES)
    is_name = re.fullmatch(r"[\w.~+-]+(/[\w.~+-]+)*", name, re.ASCII) and ("/" in name or not needs_owner)
    if not is_name or "." not in url.netloc:
        raise _unusable(given)
    return Repository(url.netloc, name, _ref(unquote(page)))


def _ref(page: str) -> str | None:
    """The branch, tag or commit in the address of a repository's page, such as 'tree/class/9b/docs'.

    A branch may have slashes too, so it is taken to end where one of this project's files or folders begins.
    """
    if not (found := _REF_PAGE.fullmatch(page)):
        return None
    first, *others = found["rest"].split("/")
    if others and others[-1].endswith("-" + "-".join([first, *others[:-1]])):
        others.pop()  # GitLab names an archive after its branch: archive/9b/dice-9b.zip
    if _SINGLE_REF.fullmatch(first):
        return first
    parts = [first]
    for part in others[:-1] if found["view"] in ("blob", "raw") else others:
        if _PROJECT_ENTRY.fullmatch(part):
            break
        parts.append(part)
    return "/".join(parts)


def _pages_of(repository: Repository) -> SiteAddress:
    """Where GitHub Pages publishes a repository."""
    if repository.host != "github.com":
        raise InputError(_("That is a repository's address. Open the site, and copy its own address."))
    owner, name = repository.path.split("/")
    host = f"{owner.lower()}.github.io"
    return SiteAddress(f"https://{host}" if name.lower() == host else f"https://{host}/{name}")


def _site(url: SplitResult) -> SiteAddress:
    page = rf"/(({'|'.join(LANGUAGES)})/(solutions/)?[^/]+|index)\.html$"
    return SiteAddress(_joined(url, re.sub(page, "", url.path)))


def _is_own_server(url: SplitResult) -> bool:
    """Whether this is our server's address, or its port on this computer: a shared one answers at both."""
    own = urlsplit(own_server()).netloc
    has_its_port = bool(own) and url.netloc.partition(":")[2] == own.partition(":")[2]
    return url.netloc == own or (has_its_port and is_local(url.geturl()))


def _is_app(url: SplitResult, query: dict[str, str]) -> bool:
    is_session = re.search(r"/user/[^/]+/(lab|tree|voila)(/|$)", url.path)
    return bool(_APP_ROUTE.fullmatch(url.path) or is_session or "token" in query or _is_own_server(url))


def _running_app(url: SplitResult, token: str | None) -> Repository | RunningApp:
    """The app at this address, or the repository if the address is that of our own session on Binder."""
    if "/user/" in url.path:
        if own_repository():
            return _repository(_split(own_repository()), own_repository())
        raise InputError(
            _(
                "That address is your own session on Binder or a JupyterHub, which is not for the class. "
                "Give the repository's address, and for a JupyterHub also the hub's."
            )
        )
    if _is_own_server(url):
        url = urlsplit(own_server())
        token = parse_qs(url.query)["token"][0]
    if not token:
        raise InputError(
            _(
                "That is the address of a running app, but without its token. "
                "Use the link that 'wizardprob play --share' printed."
            )
        )
    if url.path.endswith(".html"):
        return RunningApp(_site(url).root, token, ".html")
    route = _APP_ROUTE.fullmatch(url.path)
    base, notebook = route.groups() if route else ("", "")
    folder = re.sub(rf"(^|/)({'|'.join(LANGUAGES)})(/.*)?$", "", notebook)
    return RunningApp(_joined(url, f"{base}/voila/render/{folder}".rstrip("/")), token)
