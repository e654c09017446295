"""Follows every link from a first page, as a curious pupil would."""

import re
from html import unescape
from urllib.parse import urldefrag, urljoin

TEACHERS = re.compile(r"teacher|solutions|rooms\.html")


def links_in(html):
    """Those of anchors, frames and forms, also where a panel's HTML is quoted in JSON."""
    found = re.findall(r'<(?:a|iframe|form)\b[^<>]*?\b(?:href|src|action)=\\?"([^"\\]*)', html)
    return list(map(unescape, found))


def crawl(first, links_of):
    """All addresses that can be reached. `links_of` gives the links of the page at an address."""
    seen, waiting = {first}, [first]
    while waiting:
        address = waiting.pop()
        found = {urldefrag(urljoin(address, link)).url for link in links_of(address)}
        waiting += found - seen
        seen |= found
    return seen
