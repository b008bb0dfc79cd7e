"""Participants' steps and answers. An answer is on disk before it is confirmed."""

import json
import time
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...common.database import Database, Schema
from ...policies import Answer, Policy, Preference
from ...policies.policy import as_answer
from ..participants import Participant
from ..projects import Project
from ..store import Store
from .file import StudyFile
from .protocol import OWN, Step, assigned_preference, plan

STEP = "number, phase, request, policy, model, shown, answer, answered_at"


SCHEMA = Schema(
    "study",
    create_studies="""
        CREATE TABLE study_runs (
            participant INTEGER PRIMARY KEY REFERENCES consents ON DELETE CASCADE,
            preference TEXT NOT NULL,
            begun_at REAL NOT NULL,
            fitted_at REAL,
            predictions TEXT
        );
        CREATE TABLE study_steps (  -- all written at the start, then answered in order
            participant INTEGER NOT NULL REFERENCES study_runs ON DELETE CASCADE,
            number INTEGER NOT NULL,
            phase TEXT NOT NULL,
            request INTEGER NOT NULL,
            policy TEXT NOT NULL,
            model TEXT,
            shown TEXT,
            answer TEXT,
            answered_at REAL,
            PRIMARY KEY (participant, number)
        ) WITHOUT ROWID;
    """,
)


class Prediction(NamedTuple):
    model: str
    request: int
    held_out: bool
    decision: Answer


@dataclass(frozen=True)
class Turn:
    """Where a participant is."""

    step: Step
    preference: Preference
    fitted: bool

    @property
    def waiting(self) -> bool:
        return self.step.phase == "rating" and not self.fitted

    @property
    def needs_fit(self) -> bool:
        return self.step.phase not in ("learning", "check") and not self.fitted


@dataclass(frozen=True)
class Run:
    """All that one participant did, from the instructions on."""

    steps: list[Step]
    stated: str
    begun_at: float
    fitted_at: float | None
    predicted: str | None

    @property
    def preference(self) -> Preference:
        return Preference.from_dict(json.loads(self.stated))

    @property
    def predictions(self) -> list[Prediction]:
        return list(map(Prediction._make, json.loads(self.predicted or "[]")))

    def answered(self, *phases: str) -> list[Step]:
        return [step for step in self.steps if step.answer and (not phases or step.phase in phases)]

    def lessons(self, *phases: str) -> list[tuple[Policy, Answer]]:
        return [(step.policy, step.answer) for step in self.answered(*phases) if step.answer]

    @cached_property
    def own(self) -> dict[int, Answer]:
        """Their first answer to each request."""
        return {s.request: s.answer for s in self.answered("learning", "test") if s.answer}

    def seconds(self) -> dict[int, float]:
        """How long each answered step took, without any wait for the models."""
        taken, since = {}, self.begun_at
        for step in self.answered():
            if step.phase == "rating":
                since = max(since, self.fitted_at or 0)
            until = step.answered_at or since
            taken[step.number], since = max(0, until - since), until
        return taken


class Studies(Store[StudyFile]):
    file = StudyFile

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        db.require(SCHEMA)

    def create(self, file: StudyFile) -> Project[StudyFile]:
        plan(file, 0, assigned_preference(file, 0))  # fails now rather than on a participant
        return super().create(file)

    def assigned(self, person: Participant) -> Preference:
        return assigned_preference(person.project.file, self._place(person))

    def begin(self, person: Participant, preference: Preference, at: float | None = None) -> None:
        """Lay out their steps. A second call changes nothing."""
        steps = plan(person.project.file, self._place(person), preference)
        run = [person.id, json.dumps(preference.to_dict()), at or time.time()]
        sql = "INSERT OR IGNORE INTO study_runs VALUES (?, ?, ?, NULL, NULL) RETURNING 1"
        with self.db.transaction():
            if self.people.touch(person) and self.db.run(sql, run):
                rows = [(person.id, *step) for step in steps]
                self.db.run_many("INSERT INTO study_steps VALUES (?,?,?,?,?,?,?,?,?)", rows)

    def turn(self, person: Participant) -> Turn | None:
        """Their first open step, if they have begun and not finished."""
        rows = self.db.run(
            f"""SELECT {STEP}, preference, fitted_at FROM study_steps
                JOIN study_runs USING (participant)
                WHERE participant = ? AND answer ISNULL ORDER BY number LIMIT 1""",
            [person.id],
        )
        if not rows:
            return None
        *step, preference, fitted_at = rows[0]
        return Turn(Step(*step), Preference.from_dict(json.loads(preference)), bool(fitted_at))

    def answer(self, person: Participant, number: int, said: str, at: float | None = None) -> None:
        """Answer the open step. A form for any other step, late or sent twice, changes nothing."""
        file, row = person.project.file, [as_answer(said), at or time.time()]
        with self.db.transaction():
            turn = self.turn(person)
            is_open = turn and turn.step.number == number and not turn.waiting
            if not (is_open and self.people.touch(person)):
                return
            sql = """UPDATE study_steps SET answer = ?, answered_at = ?
                     WHERE participant = ? AND number = ?"""
            self.db.run(sql, [*row, person.id, number])
            if number == file.asked + file.ratings:
                sql = """SELECT 1 FROM study_steps
                         WHERE participant = ? AND phase = 'check' AND answer != shown"""
                self.people.finish(person, 0 if self.db.run(sql, [person.id]) else file.bonus)

    def keep(self, person: Participant, made: list[Prediction], at: float | None = None) -> None:
        """Store the models' decisions, once. Nothing is kept of someone who has withdrawn."""
        sql = """UPDATE study_runs SET fitted_at = ?, predictions = ?
                 WHERE participant = ? AND fitted_at ISNULL RETURNING 1"""
        with self.db.transaction():
            run = self.run(person)
            if run and self.db.run(sql, [at or time.time(), json.dumps(made), person.id]):
                decided = {(p.model, p.request): p.decision for p in made}
                decided |= {(OWN, request): said for request, said in run.own.items()}
                shown = [(decided[s.model, s.request], s.number) for s in run.steps if s.model]
                sql = "UPDATE study_steps SET shown = ? WHERE number = ? AND participant = ?"
                self.db.run_many(sql, [(*row, person.id) for row in shown])

    def run(self, person: Participant) -> Run | None:
        sql = f"SELECT {STEP} FROM study_steps WHERE participant = ? ORDER BY number"
        with self.db.transaction():
            runs = self.db.run("SELECT * FROM study_runs WHERE participant = ?", [person.id])
            steps = self.db.run(sql, [person.id])
        return Run(list(map(Step._make, steps)), *runs[0][1:]) if runs else None

    def _place(self, person: Participant) -> int:
        sql = "SELECT count(*) FROM participants WHERE project = ? AND id < ?"
        return self.db.run(sql, [person.project.id, person.id])[0][0]
