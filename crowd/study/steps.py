"""Participants' stored steps, with their answers and the models' decisions."""

import json
import time
from collections.abc import Sequence

from ...common.database import Database
from ...policies import Preference
from ..participants import Participant
from .arms import ASSISTANT, OWN
from .file import Button, StudyFile
from .protocol import Step
from .run import Prediction, Run, preferences_json
from .turn import Turn

# In the order of the fields of `Step`.
COLUMNS = "number, phase, request, policy, item, model, shown, reasons, answer, point, answered_at"


class Steps:
    """All of a participant's steps are written when they begin, and then answered in order."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def add(
        self,
        person: Participant,
        steps: Sequence[Step],
        preferences: Sequence[Preference],
        limits: Sequence[str],
        at: float,
    ) -> None:
        """Store their steps and rules, unless they have begun already."""
        add_run = """INSERT OR IGNORE INTO study_runs (participant, preference, limits, begun_at)
                     VALUES (?, ?, ?, ?) RETURNING 1"""
        marks = ", ".join("?" * len(Step._fields))
        add_step = f"INSERT INTO study_steps (participant, {COLUMNS}) VALUES (?, {marks})"
        run = [person.id, preferences_json(preferences), json.dumps(limits), at]
        with self.db.transaction():
            if self.db.run(add_run, run):
                self.db.run_many(add_step, [(person.id, *step) for step in steps])

    def all_answered(self, person: Participant) -> bool:
        has_begun = self.db.run("SELECT 1 FROM study_runs WHERE participant = ?", [person.id])
        return bool(has_begun) and self.turn(person) is None

    def turn(self, person: Participant) -> Turn | None:
        """Their first open step, if they have begun and have steps left."""
        rows = self.db.run(
            f"""SELECT {COLUMNS}, condition, preference, fitted_at FROM study_steps
                JOIN study_runs USING (participant) JOIN study_seats USING (participant)
                WHERE participant = ? AND answer ISNULL ORDER BY number LIMIT 1""",
            [person.id],
        )
        if not rows:
            return None
        *step, condition, preference, fitted_at = rows[0]
        file = person.project.file
        return Turn(file, file.arms[condition], Step(*step), preference, bool(fitted_at))

    def store_answer(self, person: Participant, number: int, button: Button, at: float) -> None:
        point = int(button.value) if button.value.isdecimal() else None
        sql = """UPDATE study_steps SET answer = ?, point = ?, answered_at = ?
                 WHERE participant = ? AND number = ?"""
        self.db.run(sql, [button.meaning, point, at, person.id, number])

    def store_predictions(
        self, person: Participant, made: list[Prediction], at: float | None = None
    ) -> None:
        """Store the models' decisions, once. Nothing is kept of someone who has withdrawn."""
        sql = """UPDATE study_runs SET fitted_at = ?, predictions = ?
                 WHERE participant = ? AND fitted_at ISNULL RETURNING 1"""
        with self.db.transaction():
            run = self.run(person)
            if run and self.db.run(sql, [at or time.time(), json.dumps(made), person.id]):
                sql = """UPDATE study_steps SET shown = ?, reasons = nullif(?, '')
                         WHERE number = ? AND participant = ?"""
                shown = _shown(person.project.file, run, made)
                self.db.run_many(sql, [(*row, person.id) for row in shown])

    def run(self, person: Participant) -> Run | None:
        """All that they did so far, or None if they have not begun or have withdrawn."""
        with self.db.transaction():
            runs = self.db.run(
                """SELECT condition, preference, limits, begun_at, fitted_at, predictions
                   FROM study_runs JOIN study_seats USING (participant) WHERE participant = ?""",
                [person.id],
            )
            sql = f"SELECT {COLUMNS} FROM study_steps WHERE participant = ? ORDER BY number"
            steps = self.db.run(sql, [person.id])
        if not runs:
            return None
        condition, *rest = runs[0]
        return Run(condition, list(map(Step._make, steps)), *rest)


def _shown(file: StudyFile, run: Run, made: list[Prediction]) -> list[tuple[str, str, int]]:
    """For each step about decisions: what it shows, its reasons, and its number."""
    arm = file.arms[run.condition]
    decided = {(one.model, one.request): one for one in made}
    rows: list[tuple[str, str, int]] = []
    for step in run.steps:
        if step.phase == "summary":
            new = [decided[ASSISTANT, request] for request in range(arm.questions, arm.dealt)]
            settled = sum(one.decision != "maybe" for one in new)
            rows.append((str(settled), "", step.number))
        elif step.model == OWN:
            reason = file.say("own_reason") if arm.reasons else ""
            rows.append((run.first_answers[step.request], reason, step.number))
        elif step.model:
            one = decided[step.model, step.request]
            rows.append((one.decision, one.reasons, step.number))
    return rows
