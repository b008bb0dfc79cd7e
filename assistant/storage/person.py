"""One person's rows in a database, and the assistant that follows from them."""

import json
from pathlib import Path
from typing import Any, Literal

from ...common.database import Database
from ...common.errors import NotFoundError, quoted
from ..assistant import Assistant
from ..settings import Settings
from .answer_log import AnswerLog
from .dismissed import Dismissed
from .history import History
from .people import add_person, find_person
from .review import Moves, Review, split_by_source
from .sources import VERDICT_OF, Sources

UPGRADE = "Leeway was upgraded"

# The revision changes with a person's settings and answers, and the edition with their sources.
Stamps = tuple[bytes, bytes]


class StoredPerson:
    """Keeps a person's stored verdicts in step with their settings and answers."""

    def __init__(
        self, db: Database | str | Path | None = None, name: str = "me", *, create: bool = True
    ) -> None:
        self.db = db if isinstance(db, Database) else Database(db)
        found = find_person(self.db, name)
        if found is None and not create:
            raise NotFoundError(f"there is no person called {quoted(name)}")
        self.id, self.name = found or add_person(self.db, name)
        self.answers = AnswerLog(self.db, self.id)
        self.sources = Sources(self.db, self.id)
        self.history = History(self.db, self.id)
        self.dismissed = Dismissed(self.db, self.id)
        self._loaded: tuple[bytes, Assistant] | None = None
        if self._column("revision") is None:  # a migration asks for new verdicts
            self.revise(UPGRADE)

    @property
    def settings(self) -> Settings:
        return Settings.from_dict(json.loads(self._column("settings")))

    @property
    def assistant(self) -> Assistant:
        """The person as they stand now. What is done to it is not stored."""
        with self.db.snapshot():
            revision, loaded = self._column("revision"), self._loaded
            if loaded is None or loaded[0] != revision:
                assistant = self.settings.assistant()
                assistant.replay(self.answers.entries())
                self._loaded = loaded = revision, assistant
        return loaded[1]

    def is_blank(self) -> bool:
        """Whether nothing but the name is stored."""
        stored = self.answers.last() or self.sources.names() or self.history.count()
        return not stored and self.settings.to_dict() == Settings().to_dict()

    def delete(self) -> None:
        """Delete the person and all that is theirs, leaving no trace in the file."""
        self.db.run("DELETE FROM people WHERE id = ?", [self.id])
        self.db.erase_traces()

    def revise(self, cause: str) -> Review:
        """Decide every stored policy again. The history gives `cause` for any withdrawn accept."""
        with self.db.transaction():
            self.touch("revision")
            assistant, sources, moves = self.assistant, self.sources.all(), Moves()
            policies = [policy for source in sources for policy in source.declaration.policies]
            earlier = (VERDICT_OF[letter] for source in sources for letter in source.verdicts)
            moved = assistant.decide_again(policies, earlier) if policies else {}
            for source, own in split_by_source(sources, moved).items():
                moves.take_new_verdicts(source, own, upgrade=cause == UPGRADE)
            self.apply(moves, "", cause)
            return moves.review()

    def apply(self, moves: Moves, title: str, cause: str) -> None:
        """The history lists the new verdicts under `title`, and withdrawals under `cause`."""
        for source in moves.sources:
            self.sources.put(source)
        self.history.add("decided", title, moves.decided)
        self.history.add("withdrawn", cause, moves.withdrawn)
        self.history.add("now_accepted", cause, moves.now_accepted)
        if moves.sources:
            self.touch("edition")

    def stamps(self) -> Stamps:
        """They stay the same for as long as nothing that a decision rests on has changed."""
        return self._column("revision"), self._column("edition")

    def touch(self, stamp: Literal["revision", "edition"]) -> None:
        self.db.run(f"UPDATE people SET {stamp} = randomblob(8) WHERE id = ?", [self.id])

    def require_exists(self) -> None:
        self._column("id")

    def _column(self, name: str) -> Any:
        for row in self.db.run(f"SELECT {name} FROM people WHERE id = ?", [self.id]):
            return row[0]
        raise NotFoundError(f"{quoted(self.name)} has been deleted")
