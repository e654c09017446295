"""What the pupils' link opens under `play --folder`: the pages of the app, but none of the teacher's."""

import re
from pathlib import Path
from typing import Any

from jupyter_server.auth import PasswordIdentityProvider, User

from wizardprob.classroom.tokens import is_same, pupils_token
from wizardprob.support.language import LANGUAGES

PUPIL = User("pupil")
_PAGE = re.compile(rf"({'|'.join(LANGUAGES)})/[^/\\:]+\.ipynb")
_PICTURE = re.compile(r".*\.(png|jpg|gif|svg)")
_NEEDED_BY_PAGES = (
    "/api/kernels/",
    "/api/kernelspecs",
    "/voila/api/shutdown/",
    "/voila/api/themes/",
    "/voila/files/",
    "/voila/static/",
)
_TEACHERS_CODE = re.compile(r"teacher_page|TeacherPanel|page_panel\(\W*teacher|solutions\s*=\s*True")


class TeacherOrPupil(PasswordIdentityProvider):
    """The teacher logs in as on any Jupyter. A pupil is somebody only at the addresses for pupils.

    A teacher who tries the class's link sees what the class sees, until she opens a page of her own.
    """

    async def get_user(self, handler: Any) -> User | None:
        teacher: User | None = await super().get_user(handler)  # type: ignore[misc]
        token, cookie = pupils_token(self.token), f"wizardprob-pupils-{handler.serverapp.port}"
        given = handler.get_query_argument("token", "")
        if is_same(given, token):
            handler.set_cookie(cookie, token, httponly=True, samesite="Lax", expires_days=365)
        elif not is_same(handler.get_cookie(cookie), token):
            return teacher
        if not handler.request.path.startswith("/voila/render/"):
            return teacher or (PUPIL if handler.request.path.startswith(_NEEDED_BY_PAGES) else None)
        is_teachers_link = is_same(given, self.token)
        if not is_teachers_link and _is_for_pupils(handler.path_args[0], handler.serverapp.root_dir):
            return PUPIL
        if teacher:
            handler.clear_cookie(cookie)
        return teacher


def _is_for_pupils(path: str, folder: str) -> bool:
    """A notebook's code decides and not its name, since people copy and rename them."""
    if not _PAGE.fullmatch(path):
        return bool(_PICTURE.fullmatch(path))
    try:
        return not _TEACHERS_CODE.search(Path(folder, path).read_text("utf-8"))
    except (OSError, ValueError):
        return False
