"""The addresses of the server's own pages."""

from functools import partial
from pathlib import Path
from urllib.parse import quote

from tornado.web import Finish, HTTPError

from wizardprob.hosts.lasting_files import LastingFiles
from wizardprob.hosts.server.access import Handler, Server


class AssetHandler(LastingFiles):
    """The scripts and styles."""

    def initialize(self, server: Server) -> None:
        self.place = server.place

    def source_of(self, name: str) -> Path | bytes | None:
        return self.place.assets.get(name)


class Front(Handler):
    """The bare address: the start page for whoever has a token, and for others the field for a code."""

    def get(self) -> None:
        is_teacher = self.holds(self.place)
        if is_teacher and not self.get_query_argument("token", ""):
            self.end_trial()
        name = "start" if is_teacher or self.holds(self.place.for_pupils) else "join"
        token = self.get_query_argument("token", "")
        query = f"?token={quote(token)}" if token and name == "start" else ""
        self.redirect(f"{self.place.base}{self.lang}/{name}.html{query}")


class OwnPage(Handler):
    """A page of the app. Its HTML is drawn once for all teachers, and once for all pupils."""

    async def get(self, lang: str, name: str) -> None:
        self.admit(name)
        if name not in (*self.place.pages, "pocket"):
            raise HTTPError(404)
        documents, key = self.server.documents, (name, lang, self.place.is_for_pupils)
        if self.place.own_lessons:
            before = self.place.edition
            errors = await self.server.turns.run("edits", lambda: self.place.follow_edits(name, lang))
            if self.place.edition != before:
                documents.clear()
            if errors:
                raise Finish(errors)
        if key not in documents:
            draw = partial(self.place.document, name, lang)
            documents[key] = await self.server.turns.run(key, lambda: documents.get(key) or draw())
        self.write(documents[key])


class Missing(Handler):
    """Any other address."""

    def prepare(self) -> None:
        raise HTTPError(404)
