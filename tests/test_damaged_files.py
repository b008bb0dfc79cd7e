"""Each reader, given a valid file with a few changes, reads it or says in one line what is wrong.

Policy files and meter tables have such tests beside their other ones.
"""

import gzip
import io
import json
import lzma
import re
import zipfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from workbooks import xls, xlsx

from leeway import LeewayError
from leeway.assistant.storage.export import import_person
from leeway.common.archives import unpack
from leeway.common.database import Database
from leeway.common.grid import text_of
from leeway.crowd.study.file import StudyFile
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.panel import read_ids
from leeway.datasets.column_file import read_column_file
from leeway.datasets.published import read_dataset
from leeway.models import Population
from leeway.policies import Vocabulary
from leeway.policies.stated import read_stated
from leeway.sharing.meters import read_readings
from leeway.sharing.rewards.people import read_levels
from leeway.sharing.sweep.grid import expand

TESTS = Path(__file__).parent
METERS = TESTS / "sharing" / "meters" / "cases"
COLUMNS = "person: id\nscale: {a: yes, b: no}\nrequests: {Q1: {purpose: a, data: b, block: c}}"
VOCABULARY = "purposes: {a: {label: A}, b: a}\ndata: {c: {reading: yes, reveals: [d]}, d: }"
RULES = """
preferences: [{purpose: research, data: any, except_data: [health], retention_days: 1 year}]
limits: [{data: health, except_purposes: [medical]}, {third_party: yes}]
"""
STUDY = """
name: a
title: b
consent: c
requests: {template: "{data} for {retention}", factors: {data: [d, e], retention: {30: f, 60: g}}}
scale: {Never: no, Gladly: yes}
conditions: {plain: , told: {instructions: h}}
before: [{name: age, text: i, type: scale, scale: [1, 7]}]
"""
ANSWERS = """person,purpose,data,answer,preference_purpose,preference_data,preference_retention_days
p1,research,name|weight,5,research,name,30
p2,payment,name,no,,,
"""
EIEP = "HDR,ICPCONS,1.4\n" + "".join(
    f"DET,,1AB,000,,77,X,UN,24,24/03/2024 0{hour}:00:01,24/03/2024 0{hour + 1}:00:00,RD,0.5,\n"
    for hour in range(4)
)
ROWS = [["purpose", "data"], ["research", 1.5]]


def zipped(text):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.csv"), text)
    return stream.getvalue()


def read_wide(path):
    path.with_name("columns").write_text(COLUMNS)
    return read_dataset(path, columns=path.with_name("columns"))


def read_export(path):
    with closing(Database(path.with_name("leeway.db"))) as db:
        return import_person(db, json.loads(path.read_bytes()), name=uuid4().hex)


def read_packed(path):
    return text_of(unpack(path.read_bytes()))


def read_grid(path):
    return expand([path.read_text("utf-8", errors="replace")])


DOCUMENTS = {
    "vocabulary": (Vocabulary.load, VOCABULARY),
    "rules": (read_stated, RULES),
    "column file": (read_column_file, COLUMNS),
    "study": (StudyFile.read, STUDY),
    "survey": (SurveyFile.read, SurveyFile.example.read_text("utf-8")),
    "population": (Population.load, json.dumps(Population().to_dict())),
}
FILES = DOCUMENTS | {
    "long table": (read_dataset, ANSWERS),
    "wide table": (read_wide, "id,Q1,Age\n1,a,30\n2,b,40\n"),
    "ids": (read_ids, "id,joined\nann@example.org,2024\n"),
    "levels": (read_levels, "person,level\nAnn,1\nBen,5\n"),
    "grid": (read_grid, "mask noise=laplace,uniform scale=0.01..10/3"),
    "Green Button": (read_readings, (METERS / "green_button_no_period.xml").read_bytes()),
    "NEM12": (read_readings, (METERS / "nem12_step_05.csv").read_bytes()),
    "EIEP": (read_readings, EIEP),
    "xlsx": (read_packed, xlsx(Sheet=ROWS)),
    "xls": (read_packed, xls(Sheet=ROWS)),
    "zip": (read_packed, zipped(ANSWERS)),
    "gzip": (read_packed, gzip.compress(ANSWERS.encode(), mtime=0)),
    "xz": (read_packed, lzma.compress(ANSWERS.encode())),
}
ODD_TEXTS = ["", "-1", "1e999", "9" * 30, "²", "\0", '"', "\n", "[", "{", "*a", "x" * 3000]
ODD_VALUES = [None, True, 0, 1e308, 10**30, [], {}, [[]], [None], {"": ""}, *ODD_TEXTS]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "file"


def reads_or_refuses(read, path, content):
    path.write_bytes(content)
    try:
        read(path)
    except LeewayError as error:
        assert "\n" not in str(error) and len(str(error)) < 1000


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def as_bytes(sample):
    return sample.encode() if isinstance(sample, str) else sample


@pytest.mark.parametrize("kind", FILES)
def test_the_undamaged_file_is_read(path, kind):
    read, sample = FILES[kind]
    path.write_bytes(as_bytes(sample))
    assert read(path)


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_changed_bytes(path, kind, random):
    read, sample = FILES[kind]
    pieces = re.split(rb"(\W)", as_bytes(sample))
    for _ in range(random.randint(1, 3)):
        choices = [random.choice(pieces), random.choice(ODD_TEXTS).encode(), random.randbytes(1)]
        pieces[random.randrange(len(pieces))] = random.choice(choices)
    reads_or_refuses(read, path, b"".join(pieces))


@pytest.mark.parametrize("kind", [*DOCUMENTS, "export"])
@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_a_value_of_the_wrong_kind(path, kind, random):
    if kind == "export":
        read, document = read_export, json.loads((TESTS / "released/2-person.json").read_bytes())
    else:
        read, document = DOCUMENTS[kind][0], yaml.load(DOCUMENTS[kind][1], yaml.CSafeLoader)
    node, key = random.choice(list(slots(document)))
    node[key] = random.choice(ODD_VALUES)
    reads_or_refuses(read, path, json.dumps(document).encode())
