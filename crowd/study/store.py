"""Participants' steps and answers. An answer is on disk before it is confirmed."""

import json
import time
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from ...common.database import Database, Schema
from ...common.words import count
from ...policies import Preference
from ..participants import Participant
from ..projects import Project
from ..store import Store
from ..wording import default_wording
from .arms import ASSISTANT, MODEL_WORDS, OWN, Arm
from .file import StudyFile
from .protocol import Seat, Step, assigned_preference, plan, seat_at
from .questionnaire import checked_replies
from .run import Measures, Prediction, Run
from .turn import Turn

Part = Literal["before", "after"]
STEP = "number, phase, request, policy, item, model, shown, reasons, answer, point, answered_at"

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
    add_own_designs="""
        CREATE TABLE study_seats (  -- A row outlives withdrawal, and holds no answer.
            participant INTEGER PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
            project INTEGER NOT NULL,
            place INTEGER NOT NULL,
            condition TEXT NOT NULL,
            failed_checks INTEGER,  -- Pay depends on this and the seconds. Both are set at the end.
            seconds REAL,
            UNIQUE (project, place)
        );
        INSERT INTO study_seats (participant, project, place, condition)
            SELECT participants.id, project,
                   row_number() OVER (PARTITION BY project ORDER BY participants.id) - 1, ''
            FROM participants JOIN projects ON projects.id = project WHERE kind = 'study';
        CREATE TABLE study_replies (  -- to the researcher's own questions
            participant INTEGER NOT NULL REFERENCES consents ON DELETE CASCADE,
            part TEXT NOT NULL,
            replies TEXT NOT NULL,
            PRIMARY KEY (participant, part)
        ) WITHOUT ROWID;
        ALTER TABLE study_runs ADD COLUMN limits TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE study_runs ADD COLUMN measures TEXT;  -- set at the end
        ALTER TABLE study_steps ADD COLUMN item INTEGER;
        ALTER TABLE study_steps ADD COLUMN point INTEGER;
        ALTER TABLE study_steps ADD COLUMN reasons TEXT;
    """,
)


class Standing(NamedTuple):
    """What is known of a participant without reading their steps."""

    condition: str | None = None  # None until they have opened their first page.
    failed_checks: int | None = None  # This and the seconds are None until they finish.
    seconds: float | None = None
    measures: Measures | None = None  # None until they finish, and once they withdraw.


class Studies(Store[StudyFile]):
    file = StudyFile

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        db.require(SCHEMA)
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
                from .predicting import predictions

                answered = [s._replace(answer="yes" if s.number % 2 else "no") for s in steps]
                run = Run(arm.name, answered, _preference_json(preferences), "[]", 0, None, None)
                predictions(file, run)

    def warnings(self, file: StudyFile) -> list[str]:
        in_english = default_wording().keys() - file.wording.keys()
        if file.language.lower().startswith("en") or not in_english:
            return []
        return [
            f"The language is {file.language}, but {count(len(in_english), 'text')} would be shown "
            f"in English if needed, such as {min(in_english)}. `leeway study wording` lists all."
        ]

    def seat(self, person: Participant) -> Seat:
        """Their place and condition, which are fixed on the first call.

        The place of someone who was removed goes to the next arrival, so blocks stay balanced.
        """
        sql = "SELECT place, condition FROM study_seats WHERE participant = ?"
        first_free = """
            SELECT min(free) FROM (
                SELECT 0 AS free UNION ALL SELECT place + 1 FROM study_seats WHERE project = ?1
            ) WHERE NOT EXISTS (SELECT 1 FROM study_seats WHERE project = ?1 AND place = free)"""
        with self.db.transaction():
            if rows := self.db.run(sql, [person.id]):
                return Seat(*rows[0])
            [[place]] = self.db.run(first_free, [person.project.id])
            seat = seat_at(person.project.file, place)
            self.db.run(
                """INSERT INTO study_seats (participant, project, place, condition)
                   SELECT id, project, ?, ? FROM participants WHERE id = ?""",
                [*seat, person.id],
            )
        return seat

    def arm(self, person: Participant) -> Arm:
        return person.project.file.arms[self.seat(person).condition]

    def assigned(self, person: Participant) -> Preference | None:
        """The preference that they are asked to imagine, if their arm assigns one."""
        if self.arm(person).preference != "assigned":
            return None
        return assigned_preference(person.project.file, self.seat(person))

    def open_questions(self, person: Participant) -> Part | None:
        """The part of the researcher's own questions that they must answer now, if any."""
        file, sql = person.project.file, "SELECT part FROM study_replies WHERE participant = ?"
        done = [row["part"] for row in self.db.run(sql, [person.id])]
        if file.before and "before" not in done:
            return "before"
        if file.after and "after" not in done and self._has_begun(person) and not self.turn(person):
            return "after"
        return None

    def reply(self, person: Participant, part: str, given: Mapping[str, str]) -> None:
        """Store their replies to the open part. A late or repeated form changes nothing."""
        file = person.project.file
        with self.db.transaction():
            if part != self.open_questions(person) or not self.people.touch(person):
                return
            replies = checked_replies(file.before if part == "before" else file.after, given, file)
            row = [person.id, part, json.dumps(replies)]
            self.db.run("INSERT INTO study_replies VALUES (?, ?, ?)", row)
            if part == "after":
                self._finish(person)

    def replies(self, person: Participant) -> dict[str, str]:
        rows = self.db.run("SELECT replies FROM study_replies WHERE participant = ?", [person.id])
        return {name: reply for [part] in rows for name, reply in json.loads(part).items()}

    def begin(
        self,
        person: Participant,
        preference: Preference | None,
        at: float | None = None,
        never: Iterable[str] = (),
    ) -> None:
        """Lay out their steps. A second call changes nothing.

        `never` are the data types that they would never share, for the whole assistant.
        """
        preferences, limits = [preference] if preference else [], sorted(set(never))
        self.arm(person).vocabulary.require(None, limits)
        steps = plan(person.project.file, self.seat(person), preferences)
        run = [person.id, _preference_json(preferences), json.dumps(limits), at or time.time()]
        sql = """INSERT OR IGNORE INTO study_runs (participant, preference, limits, begun_at)
                 VALUES (?, ?, ?, ?) RETURNING 1"""
        with self.db.transaction():
            may_begin = self.open_questions(person) is None and self.people.touch(person)
            if may_begin and self.db.run(sql, run):
                marks = ", ".join("?" * len(Step._fields))
                sql = f"INSERT INTO study_steps (participant, {STEP}) VALUES (?, {marks})"
                self.db.run_many(sql, [(person.id, *step) for step in steps])

    def turn(self, person: Participant) -> Turn | None:
        """Their first open step, if they have begun and have steps left."""
        rows = self.db.run(
            f"""SELECT {STEP}, condition, preference, fitted_at FROM study_steps
                JOIN study_runs USING (participant) JOIN study_seats USING (participant)
                WHERE participant = ? AND answer ISNULL ORDER BY number LIMIT 1""",
            [person.id],
        )
        if not rows:
            return None
        *step, condition, preference, fitted_at = rows[0]
        file = person.project.file
        return Turn(file, file.arms[condition], Step(*step), preference, bool(fitted_at))

    def answer(self, person: Participant, number: int, said: str, at: float | None = None) -> None:
        """Answer the open step. A form for any other step, late or sent twice, changes nothing."""
        with self.db.transaction():
            turn = self.turn(person)
            if not turn or turn.step.number != number or turn.waiting:
                return
            button = turn.button(said)
            if not self.people.touch(person):
                return
            point = int(button.value) if button.value.isdecimal() else None
            sql = """UPDATE study_steps SET answer = ?, point = ?, answered_at = ?
                     WHERE participant = ? AND number = ?"""
            self.db.run(sql, [button.meaning, point, at or time.time(), person.id, number])
            if number == turn.arm.steps and not turn.file.after:
                self._finish(person)

    def keep(self, person: Participant, made: list[Prediction], at: float | None = None) -> None:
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
        with self.db.transaction():
            runs = self.db.run(
                """SELECT condition, preference, limits, begun_at, fitted_at, predictions
                   FROM study_runs JOIN study_seats USING (participant) WHERE participant = ?""",
                [person.id],
            )
            sql = f"SELECT {STEP} FROM study_steps WHERE participant = ? ORDER BY number"
            steps = self.db.run(sql, [person.id])
        if not runs:
            return None
        condition, *rest = runs[0]
        return Run(condition, list(map(Step._make, steps)), *rest)

    def measures(self, person: Participant) -> Measures | None:
        run = self.run(person)
        return run.measures(person.project.file.arms[run.condition]) if run else None

    def standings(self, project: Project[StudyFile]) -> dict[int, Standing]:
        """By the participant's number."""
        sql = """SELECT participant, condition, failed_checks, seconds, measures FROM study_seats
                 LEFT JOIN study_runs USING (participant) WHERE project = ?"""
        standings = {}
        for number, condition, failed, seconds, stored in self.db.run(sql, [project.id]):
            measures = Measures(*json.loads(stored)) if stored else None
            standings[number] = Standing(condition, failed, seconds, measures)
        return standings

    def _has_begun(self, person: Participant) -> bool:
        return bool(self.db.run("SELECT 1 FROM study_runs WHERE participant = ?", [person.id]))

    def _finish(self, person: Participant) -> None:
        if measures := self._store_measures(person):
            self.people.finish(person, 0 if measures.failed_checks else person.project.file.bonus)

    def _store_measures(self, person: Participant) -> Measures | None:
        """What pay depends on goes to their seat, so that withdrawing cannot change the verdict."""
        if measures := self.measures(person):
            sql = "UPDATE study_runs SET measures = ? WHERE participant = ?"
            self.db.run(sql, [json.dumps(measures), person.id])
            sql = "UPDATE study_seats SET failed_checks = ?, seconds = ? WHERE participant = ?"
            self.db.run(sql, [measures.failed_checks, measures.seconds, person.id])
        return measures

    def _measure_earlier_finishers(self) -> None:
        """Databases of the released formats hold no measures, so they are worked out once."""
        sql = """SELECT key FROM participants JOIN study_runs ON participant = id
                 WHERE finished_at NOTNULL AND measures ISNULL"""
        if self.db.run(sql):
            with self.db.transaction():
                for [key] in self.db.run(sql):
                    self._store_measures(self.people.with_key(key))


def _preference_json(preferences: list[Preference]) -> str:
    return json.dumps(preferences[0].to_dict() if preferences else None)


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
