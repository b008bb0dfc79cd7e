"""Stored surveys, as the broker handles them: creating, the surveyor's token, closing."""

import json
import secrets

import numpy as np

from ...common.database import Database, Schema
from ...common.errors import LeewayError, NotFoundError
from ...common.keys import digest, keyed_hash
from ...common.words import count
from ..projects import Project
from ..store import Store
from .design import Design, make_tables
from .file import SurveyFile
from .ledger import Account, Ledger, Loss
from .owners import Owners
from .results import MIN_GROUP, Responses, Results, Row, aggregate

REPORT = np.dtype("<u2")  # A report is stored as the number of a column in its mechanism's table.


SCHEMA = Schema(
    "surveys",
    create_surveys="""
        CREATE TABLE surveys (
            project INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            token TEXT UNIQUE,  -- the hash of the surveyor's
            paid INTEGER NOT NULL DEFAULT 0,  -- in cents; withdrawal gives none back
            answered INTEGER,  -- this and the results are fixed on closing
            results TEXT
        );
        CREATE TABLE survey_tables (
            project INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            tables TEXT NOT NULL
        );
        CREATE TABLE responses (
            participant INTEGER PRIMARY KEY REFERENCES consents ON DELETE CASCADE,
            project INTEGER NOT NULL,
            level INTEGER NOT NULL,
            held_until REAL,  -- their pay is set aside while they answer
            reports BLOB  -- one for each question, once sent
        );
        CREATE TABLE invitations (
            project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
            identity TEXT NOT NULL,
            PRIMARY KEY (project, identity)
        ) WITHOUT ROWID;
        CREATE INDEX responses_of_survey ON responses (project, held_until);
    """,
    add_draws="""
        ALTER TABLE responses ADD COLUMN draw TEXT;  -- names the one that may be sent
    """,
    charge_on_sending="""
        ALTER TABLE responses ADD COLUMN charged INTEGER NOT NULL DEFAULT 1;
    """,
)


class Surveys(Store[SurveyFile]):
    file = SurveyFile

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        db.require(SCHEMA)
        self.ledger, self.owners = Ledger(db), Owners(db)
        self._designs: dict[int, Design] = {}

    def create(self, file: SurveyFile, form_id: str = "") -> Project[SurveyFile]:
        tables = self._affordable_tables(file)
        with self.db.transaction():
            project = super().create(file, form_id)
            self.db.run("INSERT OR IGNORE INTO surveys (project) VALUES (?)", [project.id])
            self.db.run("INSERT OR IGNORE INTO survey_tables VALUES (?, ?)", [project.id, tables])
        return project

    def try_out(self, file: SurveyFile) -> None:
        self._affordable_tables(file)

    def warnings(self, file: SurveyFile) -> list[str]:
        warnings = [f"The surveyor sees results only if at least {MIN_GROUP} people answer."]
        if file.cents < MIN_GROUP * max(level.cents for level in file.levels):
            warnings.append(f"The budget may not pay {MIN_GROUP} people.")
        if file.places < MIN_GROUP:
            warnings.append(f"With {count(file.places, 'place')}, nothing can be shown.")
        design, newcomer = Design.load(file, make_tables(file)), self._newcomer()
        for number, level in enumerate(file.levels):
            if not newcomer.affords(design.loss(number)):
                warnings.append(
                    f"No one can choose the level “{level.name}”: it costs {design.loss(number)}, "
                    f"and a lifetime's budget is {newcomer.budget}."
                )
        return warnings

    def set_places(self, project: Project, places: int) -> None:
        if places and self.is_closed(project):
            raise LeewayError(f"{project.name} has released its results, so it cannot be reopened")
        super().set_places(project, places)

    def delete(self, project: Project) -> None:
        super().delete(project)
        self._designs.pop(project.id, None)

    def design(self, project: Project) -> Design:
        if project.id not in self._designs:
            sql = "SELECT tables FROM survey_tables WHERE project = ?"
            [[tables]] = self.db.run(sql, [project.id])
            self._designs[project.id] = Design.load(project.file, tables)
        return self._designs[project.id]

    def new_surveyor_link(self, project: Project, site: str, form_id: str = "") -> str:
        """Replace the surveyor's link. Only its hash is kept, so it cannot be shown again.

        A form that arrives twice, with the same random `form_id`, gets the same link.
        """
        token = keyed_hash(project.secret, f"surveyor {form_id or secrets.token_hex(32)}")
        self.db.run("UPDATE surveys SET token = ? WHERE project = ?", [digest(token), project.id])
        return f"{site}/surveyor/{token}"

    def new_personal_key(self, project: Project, platform_id: str, *, reset: bool = False) -> str:
        """Replace the key to someone's privacy budget, as `Owners.new_key` says."""
        if project.by_invitation:
            raise LeewayError(f"{project.name} uses personal links, which need no key")
        return self.owners.new_key(self.people.identity(project, platform_id), reset=reset)

    def for_surveyor(self, token: str) -> Results:
        """What the surveyor may see. Before closing there are no estimates.

        Comparing two sets of estimates would reveal the answers of those who came in between.
        """
        rows = self.db.run("SELECT project FROM surveys WHERE token = ?", [digest(token)])
        if not rows:
            raise NotFoundError("This link opens nothing. Ask the broker for a new one.")
        [project] = self.projects.find(id=rows[0]["project"])
        if self.is_closed(project):
            return self.results(project)
        return Results(project.file, False, self.answered(project), [])

    def results(self, project: Project) -> Results:
        """The results as fixed on closing. Until then they are provisional and for the broker."""
        sql = "SELECT answered, results FROM surveys WHERE project = ?"
        [[answered, fixed]] = self.db.run(sql, [project.id])
        if fixed:
            return Results(project.file, True, answered, json.loads(fixed))
        sent = self.responses(project)
        rng = np.random.default_rng(int(keyed_hash(project.secret, "noise for a few"), 16))
        return Results(
            project.file, False, len(sent.ids), aggregate(self.design(project), sent, rng)
        )

    def close(self, project: Project) -> Results:
        """Release the results, once and for good."""
        with self.db.transaction():
            results = self.results(project)
            sql = "UPDATE surveys SET answered = ?, results = ? WHERE project = ?"
            self.db.run(sql, [results.answered, json.dumps(results.rows), project.id])
            self.set_places(project, 0)
            return self.results(project)

    def is_closed(self, project: Project) -> bool:
        sql = "SELECT answered NOTNULL FROM surveys WHERE project = ?"
        return bool(self.db.run(sql, [project.id])[0][0])

    def answered(self, project: Project) -> int:
        sql = "SELECT count(reports) FROM responses WHERE project = ?"
        return self.db.run(sql, [project.id])[0][0]

    def paid(self, project: Project) -> int:
        """How many cents the survey has paid out."""
        return self.db.run("SELECT paid FROM surveys WHERE project = ?", [project.id])[0][0]

    def responses(self, project: Project) -> Responses:
        """All that was sent. Fetching four columns is twice as fast as a row for each person."""
        sql = """SELECT json_group_array(identity), json_group_array(platform_id),
                        json_group_array(level), json_group_array(hex(reports))
                 FROM responses JOIN participants ON id = participant
                 WHERE responses.project = ? AND reports NOTNULL"""
        identities, ids, levels, sent = map(json.loads, self.db.run(sql, [project.id])[0])
        reports = np.frombuffer(bytes.fromhex("".join(sent)), REPORT)
        shape = len(sent), len(project.file.questions)
        return Responses(identities, ids, np.array(levels, int), reports.reshape(shape))

    def spending(self, project: Project) -> list[Row]:
        """The lifetime totals of those in this survey whose id is known."""
        sql = """SELECT platform_id AS id, round(epsilon, 4) AS epsilon_spent,
                        round(delta, 8) AS delta_spent, unprotected AS unprotected_answers
                 FROM participants JOIN ledger USING (identity)
                 WHERE project = ? AND platform_id != '' ORDER BY participants.id"""
        return [dict(row) for row in self.db.run(sql, [project.id])]

    def overview(self, project: Project) -> Row:
        file = project.file
        return {
            "state": "closed" if self.is_closed(project) else "open",
            "answered": self.answered(project),
            "paid": file.money(self.paid(project)),
            "budget": file.money(file.cents),
        }

    def _newcomer(self) -> Account:
        return Account(self.ledger.budget(), Loss())

    def _affordable_tables(self, file: SurveyFile) -> str:
        tables, newcomer = make_tables(file), self._newcomer()
        least = Design.load(file, tables).loss(0)
        if not newcomer.affords(least):
            raise LeewayError(
                f"even the most private level costs {least}, and a lifetime's budget is "
                f"{newcomer.budget}; ask fewer questions or add more noise"
            )
        return tables
