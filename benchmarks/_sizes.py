"""A database and input files of three sizes: small, usual, and ten times that."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

from _crowd_data import VIGNETTES, fill_study, fill_survey, wide_table

from leeway import StoredAssistant
from leeway.assistant.storage.export import export_person
from leeway.common.tables import table_text
from leeway.crowd.study.file import StudyFile
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.ledger import Loss
from leeway.crowd.survey.store import Surveys
from leeway.datasets.answers import Person, answer_rows
from leeway.datasets.people import simulated_people
from leeway.datasets.readings import sample_crowd, sample_file
from leeway.datasets.requests import synthetic_requests
from leeway.policies.reading import EXAMPLES, read_file
from leeway.sharing.output import csv_parts

LIST = Path(__file__).resolve().parents[2] / "shared/data/policies/tcf/vendor-list-v3-106.json"
[PERSON] = simulated_people(1, seed=1)


class Size(NamedTuple):
    answers: int  # of the person
    lists: int  # copies of vendor list 106; 0 stands for a file of nine policies
    days: int  # of one home's readings
    people: int  # homes in a crowd's readings, and people in a table of answers
    participants: int
    respondents: int
    prose: str  # a real policy's file


SIZES = {
    "Small": Size(10, 0, 14, 5, 8, 20, "signal.md"),
    "Usual": Size(50, 1, 365, 50, 160, 1000, "couchsurfing.md"),
    "Ten times": Size(500, 10, 3650, 500, 1600, 10_000, "adroll.md"),
}


def write_policies(path: Path, lists: int) -> Path:
    """The copies of a vendor have ids, names and retentions of their own."""
    if lists < 2:
        return shutil.copy(LIST if lists else next(EXAMPLES.glob("*.csv")), path)
    document, vendors = json.loads(LIST.read_text("utf-8")), {}
    for copy in range(lists):
        for key, vendor in document["vendors"].items():
            number, kept = int(key) + 10_000 * copy, dict(vendor.get("dataRetention") or {})
            if kept.get("stdRetention") is not None:
                kept["stdRetention"] += copy
            own = {"id": number, "name": f"{vendor['name']} {copy}", "dataRetention": kept}
            vendors[str(number)] = vendor | own
    path.write_text(json.dumps(document | {"vendors": vendors}))
    return path


def taught(path: Path, answers: int) -> StoredAssistant:
    """A simulated person who answered up to 50 chosen questions, and then random ones."""
    me = StoredAssistant(path)
    me.configure(preferences=PERSON.preferences)
    for _ in range(min(answers, 50)):
        me.learn(question := me.assistant.next_question(), PERSON.answer(question))
    me.learn_many((p, PERSON.answer(p)) for p in synthetic_requests(answers - 50, "more"))
    return me


def build(folder: Path, size: Size) -> StoredAssistant:
    """Fill a folder. Its database holds the person with the policies, a study and a survey."""
    me = taught(folder / "leeway.db", size.answers)
    me.check(read_file(write_policies(folder / "policies", size.lists)), "policies")
    write_policies(folder / "vendors", min(max(size.lists, 1), 6))  # a TC string's ids run out
    fill_study(me.db, size.participants)
    commuting = fill_survey(me.db, size.respondents)
    surveys, platform = Surveys(me.db), {"name": "on-prolific", "platform": "prolific"}
    project = surveys.create(commuting.file.model_copy(update=platform | {"completion_code": "C"}))
    surveys.ledger.charge(surveys.people.identity(project, "person1"), Loss(1))
    asked = synthetic_requests(50, "table")
    people = [
        Person(one.name, one.preferences, [(policy, one.answer(policy)) for policy in asked])
        for one in simulated_people(size.people, "table")
    ]
    levels = [{"person": n + 1, "level": n % 5 + 1} for n in range(size.people)]
    files = {
        "export.json": json.dumps(export_person(me)),
        "prose.md": (LIST.parents[2] / "prose/policies" / size.prose).read_text("utf-8"),
        "answer.csv": "purpose,data,retention_days,answer\nresearch,weight,30,no\n",
        "people.csv": table_text([*answer_rows(people)]),
        "home.csv": sample_file(size.days),
        "crowd.csv": "".join(csv_parts(sample_crowd(size.people, 28))).replace("value", "kWh", 1),
        "levels.csv": table_text(levels),
        "study.yaml": StudyFile.example.read_text("utf-8").replace("name: pilot", "name: new"),
        "vignettes.yaml": VIGNETTES,
        **wide_table(people),
        "survey.yaml": SurveyFile.example.read_text("utf-8").replace("commuting", "new"),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return me
