"""Text as one short word that can be pasted: compressed with zlib, and spelt in Base64."""

import re
import zlib
from base64 import b64decode, b64encode

# Base64 needs two signs besides letters and digits. Codes that people have kept fix the choice.
IN_MESSAGES, IN_LINKS, IN_FILES = "-.", "-_", "+/"


def pack(text: str, signs: str) -> str:
    """The code for a text.

    >>> pack("Zoë", IN_LINKS)
    'eNqLyj-8GgAE6gI4'
    """
    return b64encode(zlib.compress(text.encode(), 9), signs.encode()).decode().rstrip("=")


def unpack(code: str, signs: str, limit: int) -> str:
    """The text in a code. Line breaks, quotes and whatever else is no part of a code are skipped.

    A code that is cut or changed, or that holds more than `limit` bytes, raises `ValueError`.

    >>> unpack('> "eNqLyj-8 GgAE6gI4".', IN_LINKS, limit=100)
    'Zoë'
    """
    word = re.sub(f"[^A-Za-z0-9{re.escape(signs)}]", "", code)
    if len(word) % 4 == 1:  # No code has that length, so this is a sentence's full stop or the like.
        word = word[:-1]
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(b64decode(word + "==", signs.encode()), limit + 1)
    except zlib.error as error:
        raise ValueError("the code is changed") from error
    if not unpacker.eof or len(content) > limit:
        raise ValueError("the code is cut, or holds too much")
    return content.decode()
