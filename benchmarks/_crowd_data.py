"""Finished studies and surveys of any size, with random answers, written straight to a database."""

import numpy as np

from leeway.common.database import Database, now
from leeway.common.tables import table_text
from leeway.crowd.participants import Participants
from leeway.crowd.projects import Project, Projects
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.run import Prediction
from leeway.crowd.study.store import Studies
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.store import REPORT, Surveys
from leeway.datasets.answers import Person
from leeway.policies import ANSWERS
from leeway.policies.fields import policy_fields

VIGNETTES = """
name: vignettes
title: Vignettes
consent: Simulated.
requests:
  template: Your {data} goes to {recipient} for {retention}.
  factors: {data: [name, location, contacts], recipient: [a, b, c], retention: [1 day, 1 year]}
scale: five_point
conditions: {plain: , warned: {instructions: Take care.}}
"""


def wide_table(people: list[Person]) -> dict[str, str]:
    """The answers of people who were all asked the same, as a wide table and its column file."""
    columns = [
        {"column": f"Q{number}", **policy_fields(policy)}
        for number, (policy, _) in enumerate(people[0].answers)
    ]
    rows = [
        {"ResponseId": one.name} | {f"Q{n}": said for n, (_, said) in enumerate(one.answers)}
        for one in people
    ]
    return {"wide.csv": table_text(rows), "columns.csv": table_text(columns)}


def fill_study(db: Database, size: int) -> Project:
    """The default study, `pilot`, on personal links. Its ids are person0, person1 and so on."""
    studies, rng = Studies(db), np.random.default_rng(0)
    changes = {"platform": "personal_links", "places": size + 1000, "bonus": 0.5}
    file = StudyFile.read(StudyFile.example).model_copy(update=changes)
    project, arm = studies.create(file), file.arms[""]
    requests = range(arm.dealt)
    with db.transaction():
        _join(db, project, size)
        for person in studies.people.of(project):
            studies.begin(person, studies.seats.preference(person), 1)
            said = rng.choice(ANSWERS, arm.steps).tolist()
            db.run_many(
                """UPDATE study_steps SET answer = iif(phase = 'check', shown, ?),
                   answered_at = 6 * number WHERE number = ? AND participant = ?""",
                [(answer, number, person.id) for number, answer in enumerate(said, 1)],
            )
            made = [
                Prediction(model, n, n >= arm.questions, said[n + place])
                for place, model in enumerate(arm.models)
                for n in requests
            ]
            studies.steps.store_predictions(person, made, 1)
            studies.people.finish(person, file.bonus)
    Studies(db)  # Opening the store works out the measures of those who finished.
    return project


def fill_survey(db: Database, size: int) -> Project:
    """The example survey, `commuting`, still open, and `next`, which no one has joined."""
    surveys, rng = Surveys(db), np.random.default_rng(0)
    file = SurveyFile.read(SurveyFile.example).model_copy(update={"budget": size + 1000})
    project = surveys.create(file)
    surveys.create(file.model_copy(update={"name": "next", "budget": max(1, size // 10)}))
    with db.transaction():
        people = _join(db, project, size)
        sent = map(bytes, rng.integers(2, size=(size, len(file.questions)), dtype=REPORT))
        levels = rng.integers(len(file.levels), size=size).tolist()
        db.run_many(
            "INSERT INTO responses (participant, project, level, reports) VALUES (?, ?, ?, ?)",
            zip([row["id"] for row in people], [project.id] * size, levels, sent, strict=True),
        )
        db.run_many(
            "INSERT INTO ledger (identity, epsilon, delta, unprotected) VALUES (?, ?, 0, 0)",
            [(row["identity"], rng.uniform(0, 12)) for row in people],
        )
        sql = "UPDATE participants SET finished_at = ?, bonus = 0.3 WHERE project = ?"
        db.run(sql, [now(), project.id])
    return project


def _join(db: Database, project: Project, size: int) -> list:
    identity = Participants(db, Projects(db)).identity
    db.run_many(
        f"""INSERT INTO participants (project, platform_id, identity, key, browser, ticket,
            campaign, started_at, active_at)
            VALUES ({project.id}, ?1, ?2, lower(hex(randomblob(16))), ?2, ?2, '', ?3, ?3)""",
        [(f"person{n}", identity(project, f"person{n}"), now()) for n in range(size)],
    )
    db.run("INSERT INTO consents SELECT id FROM participants WHERE project = ?", [project.id])
    return db.run("SELECT id, identity FROM participants WHERE project = ?", [project.id])
