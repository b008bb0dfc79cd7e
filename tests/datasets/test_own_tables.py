"""Researchers' own tables: Qualtrics exports, other wide tables, scales and id columns."""

import csv
import json
import lzma

import pytest

from leeway.assistant.evaluation.run import evaluate
from leeway.assistant.evaluation.trials import recorded_trials
from leeway.common.errors import LeewayError
from leeway.datasets.answers import parse_long_table
from leeway.datasets.published import read_dataset
from leeway.policies import Policy, Vocabulary

COLUMNS = """
requests:
  Q1_1: {purpose: cooking, data: recipes, block: Q1}
  Q1_2: {purpose: cooking, data: oven use, condition: told first, block: Q1}
"""
RECIPES = Policy("", "cooking", {"recipes"})
OVEN = Policy("", "cooking", {"oven_use"}, context={"condition": "told first"})
NAMES = ["StartDate", "Status", "ResponseId", "Q1_1", "Q1_2", "Age", "Age", "PROLIFIC_PID"]
TEXTS = [
    "Start Date",
    "Response Type",
    "Response ID",
    'May it\nread "this"?',
    "Or?",
    "a",
    "b",
    "id",
]
IMPORT_IDS = [json.dumps({"ImportId": name}) for name in NAMES]
BODY = [
    ["2027-01-02 10:00:00", "Survey Preview", "R_0", "5", "5", "", "", ""],
    ["2027-01-02 10:01:00", "IP Address", "R_1", "1.00E+00", "4", "30", "", "w1"],
    ["2027-01-02 10:02:00", "0", "R_2", "Neutral", "-99", "41", "", "w1"],
    ["2027-01-02 10:03:00", "0", "R_3", "", "5.0", "52", "", ""],
    ["2027-01-02 10:04:00", "0", "R_4", "", "", "", "", "w4"],
]


@pytest.fixture
def read(tmp_path):
    def read(rows, columns=COLUMNS, encoding="utf-8", separator=","):
        with (tmp_path / "export.csv").open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=separator).writerows(rows)
        (tmp_path / "columns").write_text(columns)
        return read_dataset(tmp_path / "export.csv", columns=tmp_path / "columns")

    return read


@pytest.mark.parametrize("extra", [[TEXTS, IMPORT_IDS], [TEXTS], [IMPORT_IDS], []], ids=len)
@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("utf-16", "\t")])
def test_a_qualtrics_export_is_read_and_says_what_it_left(read, extra, encoding, separator):
    dataset = read([NAMES, *extra, *BODY], COLUMNS, encoding, separator)
    assert [(person.name.partition(" (")[0], person.answers) for person in dataset.people] == [
        ("w1", [(RECIPES, "no"), (OVEN, "yes")]),
        ("w1", [(RECIPES, "maybe")]),
        ("R_3", [(OVEN, "yes")]),
    ]
    assert len({person.name for person in dataset.people}) == 3
    assert list(dataset.vocabulary.data) == ["oven_use", "recipes"]
    notes = " ".join(dataset.notes)
    for words in ("1 row that Qualtrics", "4 blank", "1 id in more", "age (2)", "own terms"):
        assert words in notes


def test_a_column_file_may_be_a_table_or_give_a_scale(read):
    as_table = "Column;Purpose;Data\nq 1;cooking;recipes"
    assert read([["Q_1"], ["y"], ["n"]], as_table).people[1].answers == [(RECIPES, "no")]
    coded = "person: Who\nscale: {1: yes, 2: no}\nrequests: {a: {purpose: cooking, data: recipes}}"
    [person] = read([["who", "a"], ["Lee", "1"]], coded).people
    assert (person.name, person.answers) == ("Lee", [(RECIPES, "yes")])
    long = [["who", "purpose", "data", "answer"], ["Lee", "cooking", "recipes", "1"]]
    assert read(long, coded.rpartition("\n")[0]).people[0].answers == person.answers


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        ([["Q1_1", "Q2"], ["1", "4"]], COLUMNS, "1 column that the table lacks, such as 'q1_2'"),
        ([["Q1_1", "Q1_2"], ["1", "7"]], COLUMNS, "line 2, column q1_2: .* not '7'"),
        ([["Q1_1", "Q1_2"], ["1", "2"]], COLUMNS, "may not be a scale of 1 to 5"),
        ([["Q1_1", "Q1_2", "Q1_2"], ["1", "4", "5"]], COLUMNS, "'q1_2' appears twice"),
        ([["a"]], "requests: {a: {purpose: x, retention_day: 3}}", "did you mean retention_days"),
        ([["a"]], "requests: {a: {block: x}}", "the column 'a': no policy"),
        ([["a"]], "colums: {}", "'colums' is not person, scale or requests"),
    ],
)
def test_what_could_be_misread_is_refused(read, rows, columns, message):
    with pytest.raises(LeewayError, match=message):
        read(rows, columns)


@pytest.mark.parametrize(
    "column", ["ResponseId", "PROLIFIC_PID", "participantId", "WorkerId", "MW_ID", "survey_code"]
)
def test_the_platforms_ids_keep_people_apart_and_a_condition_is_kept(column):
    rows = "R_1,cooking,oven use,told first,5,x\nR_2,cooking,recipes,,2,x\nR_2,cooking,recipes,,,x"
    people, notes = parse_long_table(f"{column},purpose,data,condition,answer,mood\n{rows}")
    assert [person.answers for person in people] == [[(OVEN, "yes")], [(RECIPES, "no")]]
    assert "Skipped 1 blank answer." in notes and "Columns not read: mood." in notes


def test_people_are_never_merged_silently():
    rows = "purpose,data,answer\nann,a,b,y\nAnn,a,c,y\nbo,a,b,n\nbo,a,c,n"
    with pytest.raises(LeewayError, match="the column panel_id may say who answered"):
        parse_long_table(f"panel_id,{rows}")
    assert "all rows are one person's" in parse_long_table(f"judge,{rows}").notes[0]
    assert "such as 'ann'" in parse_long_table(f"person,{rows}").notes[0]
    assert len(parse_long_table(f"ResponseId,{rows}").people) == 3


def test_a_table_in_the_built_in_terms_keeps_the_built_in_vocabulary(tmp_path):
    (path := tmp_path / "a.csv").write_text("purpose,data,answer\npayment,name|nmae,y")
    assert read_dataset(path).vocabulary is Vocabulary.built_in()


def test_real_answers_score_the_same_from_a_wide_export_as_from_the_long_table(shared, tmp_path):
    """The first 40 people of spa_norms, with the wide table's rows and columns in another order."""
    with lzma.open(shared / "decisions" / "spa_norms.csv.xz", "rt") as stream:
        header = next(stream)
        rows = [line for line in stream if int(line.partition(",")[0]) <= 40]
    (long := tmp_path / "long.csv").write_text("".join([header, *rows]))
    answers, requests = {}, {}
    for row in csv.DictReader([header, *rows]):
        if row["recipient_kind"] == "organisation":
            answers.setdefault(row["person_id"], {})[row["question_id"]] = row["answer"]
            requests[row["question_id"]] = {
                "service": row["recipient"],
                "third_party": row["recipient"] != "assistant_provider",
                "data": row["data_type"],
                "block": row["question_id"].partition("_")[0],
                **{key: row[key] for key in ("purpose", "condition")},
            }
    questions = sorted(requests)
    (columns := tmp_path / "columns.json").write_text(
        json.dumps({"requests": {q: requests[q] for q in questions}})
    )
    with (wide := tmp_path / "wide.csv").open("w", newline="") as stream:
        names = ["ResponseId", *questions]
        table = [names, ["Response ID", *questions], [json.dumps({"ImportId": n}) for n in names]]
        table += [[who, *(answers[who].get(q, "") for q in questions)] for who in reversed(answers)]
        csv.writer(stream).writerows(table)

    def scores(dataset):
        sample = sorted(dataset.people, key=lambda person: person.name)[:2]
        trials = recorded_trials(dataset, sample, folds=1, jobs=1)
        return [result.to_dict() for result in evaluate(trials, ["tolerance", "nb"], [10], jobs=1)]

    assert scores(read_dataset(wide, columns=columns)) == scores(read_dataset(long))
