"""Jupyter's messages, as a browser sends them."""

from uuid import uuid4


def message(kind, content, session="test", metadata=None):
    header = {"msg_id": uuid4().hex, "msg_type": kind, "session": session, "username": "", "version": "5.3"}
    return {
        "channel": "shell",
        "header": header,
        "parent_header": {},
        "metadata": metadata or {},
        "content": content,
    }
