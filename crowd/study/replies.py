"""Participants' stored replies to the researcher's own questions."""

import json
from collections.abc import Mapping

from ...common.database import Database
from ..participants import Participant
from .questionnaire import checked_replies


class Replies:
    """The questions come in two parts: "before" the requests, and "after" them."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def of(self, person: Participant) -> dict[str, str]:
        """Their replies to both parts, under the questions' names."""
        rows = self.db.run("SELECT replies FROM study_replies WHERE participant = ?", [person.id])
        return {name: reply for [part] in rows for name, reply in json.loads(part).items()}

    def parts_done(self, person: Participant) -> list[str]:
        rows = self.db.run("SELECT part FROM study_replies WHERE participant = ?", [person.id])
        return [row["part"] for row in rows]

    def add(self, person: Participant, part: str, given: Mapping[str, str]) -> None:
        """Raises `IncompleteError`, and stores nothing, if a reply is missing or too long."""
        file = person.project.file
        replies = checked_replies(file.before if part == "before" else file.after, given, file)
        row = [person.id, part, json.dumps(replies)]
        self.db.run("INSERT INTO study_replies VALUES (?, ?, ?)", row)
