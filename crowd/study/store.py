"""Stored studies, and the order in which a participant goes through one.

An answer is on disk before it is confirmed. A form that comes late or twice changes nothing.
"""

import time
from collections.abc import Iterable, Mapping
from typing import Literal

from ...common.database import Database
from ...common.words import count
from ...policies import Preference
from ..participants import Participant
from ..projects import Project
from ..store import Store
from ..wording import default_wording
from .arms import MODEL_WORDS
from .file import StudyFile
from .predicting import predict
from .protocol import Seat, assigned_preference, plan
from .replies import Replies
from .run import Measures, Run, preferences_json
from .schema import SCHEMA
from .seats import Seats
from .standings import Standings
from .steps import Steps

Part = Literal["before", "after"]


class Studies(Store[StudyFile]):
    file = StudyFile

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        db.require(SCHEMA)
        self.seats, self.steps = Seats(db), Steps(db)
        self.replies, self.standings = Replies(db), Standings(db)
        self._measure_earlier_finishers()

    def create(self, file: StudyFile, form_id: str = "") -> Project[StudyFile]:
        self.try_out(file)
        return super().create(file, form_id)

    def try_out(self, file: StudyFile) -> None:
        """Lay out the steps of each arm and fit any imported model, to fail before anyone joins."""
        for arm in file.arms.values():
            seat = Seat(0, arm.name)
            preferences = [] if arm.preference == "none" else [assigned_preference(file, seat)]
            steps = plan(file, seat, preferences)
            if not MODEL_WORDS.keys() >= set(arm.models):
                answered = [s._replace(answer="yes" if s.number % 2 else "no") for s in steps]
                run = Run(arm.name, answered, preferences_json(preferences), "[]", 0, None, None)
                predict(file, run)

    def warnings(self, file: StudyFile) -> list[str]:
        in_english = default_wording().keys() - file.wording.keys()
        if file.language.lower().startswith("en") or not in_english:
            return []
        return [
            f"The language is {file.language}, but {count(len(in_english), 'text')} would be shown "
            f"in English if needed, such as {min(in_english)}. `leeway study wording` lists all."
        ]

    def open_questions(self, person: Participant) -> Part | None:
        """The part of the researcher's own questions that they must answer now, if any."""
        file, done = person.project.file, self.replies.parts_done(person)
        if file.before and "before" not in done:
            return "before"
        if file.after and "after" not in done and self.steps.all_answered(person):
            return "after"
        return None

    def reply(self, person: Participant, part: str, given: Mapping[str, str]) -> None:
        """Store their replies, if this part of the questions is the open one."""
        with self.db.transaction():
            if part != self.open_questions(person) or not self.people.touch(person):
                return
            self.replies.add(person, part, given)
            if part == "after":
                self._finish(person)

    def begin(
        self,
        person: Participant,
        preference: Preference | None,
        at: float | None = None,
        never: Iterable[str] = (),
    ) -> None:
        """Lay out their steps.

        `never` are the data types that they would never share, for the whole assistant.
        """
        preferences = [preference] if preference else []
        limits = sorted(set(never))
        self.seats.arm(person).vocabulary.require(None, limits)
        steps = plan(person.project.file, self.seats.of(person), preferences)
        with self.db.transaction():
            if self.open_questions(person) is None and self.people.touch(person):
                self.steps.add(person, steps, preferences, limits, at or time.time())

    def answer(self, person: Participant, number: int, said: str, at: float | None = None) -> None:
        """Store their answer, if the step with this number is the open one."""
        with self.db.transaction():
            turn = self.steps.turn(person)
            if not turn or turn.step.number != number or turn.waiting:
                return
            button = turn.button(said)
            if not self.people.touch(person):
                return
            self.steps.store_answer(person, number, button, at or time.time())
            if number == turn.arm.steps and not turn.file.after:
                self._finish(person)

    def measures(self, person: Participant) -> Measures | None:
        """Their measures so far, worked out from their steps."""
        run = self.steps.run(person)
        return run.measures(person.project.file.arms[run.condition]) if run else None

    def _finish(self, person: Participant) -> None:
        if measures := self.measures(person):
            self.standings.store(person, measures)
            self.people.finish(person, 0 if measures.failed_checks else person.project.file.bonus)

    def _measure_earlier_finishers(self) -> None:
        """Databases of the released formats hold no measures, so they are worked out once."""
        if not self.standings.unmeasured():
            return
        with self.db.transaction():
            for key in self.standings.unmeasured():
                person = self.people.with_key(key)
                if measures := self.measures(person):
                    self.standings.store(person, measures)
