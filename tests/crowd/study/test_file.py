"""The study file, and the commands around it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from leeway.common.database import IN_MEMORY, Database
from leeway.common.errors import LeewayError
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.scratch import scratch_study

BASICS = "name: pilot\ntitle: A pilot\nconsent: We keep your answers.\n"


@pytest.fixture
def write(tmp_path):
    def write(text, name="study.yaml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def test_the_example_shows_the_defaults():
    file = StudyFile.read(StudyFile.example)
    bare = StudyFile.of({"name": file.name, "title": file.title, "consent": file.consent})
    assert (file.places, vars(file.arms[""])) == (bare.places, vars(bare.arms[""]))


def test_a_file_as_people_type_it(write):
    text = (
        BASICS + "Platform: Prolific\nCompletion code: 0123456\nModels: SVM, rf\nbonus: 0,5\nseed:"
    )
    file = StudyFile.read(write(text.replace("A pilot", "2027-01-02"), encoding="utf-16"))
    assert (file.title, file.completion_code) == ("2027-01-02", "0123456")
    assert (file.platform, file.models, file.bonus, file.seed) == (
        "prolific",
        ("svm", "rf"),
        0.5,
        0,
    )


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("qestions: 20", "'qestions' is not a setting; use questions"),
        ("questions: 2", "questions: models need at least 5"),
        ("questions: 7.5", "questions: should be a valid integer"),
        ("places: 1.000", "places: '1.000' could be thousands"),
        ("models: [svm, knn]", "models: item 2: choose tolerance"),
        ("models: [svm, svm]", "'svm' appears twice"),
        ("contact: Room #4, ground floor", "line 4: # starts a comment"),
        ("Name: other", "'name' appears twice"),
        ("platform: prolific", "needs a completion_code"),
        ("secret_key: C1", "open_link has no use for a secret_key"),
        ("platform: connect\nreturn_url: javascript:alert(1)", "starting with https://"),
        ("platform: sona\nreturn_url: https://school.example/", "experiment_id and credit_token"),
        ("vocabulary: missing.yaml", "missing.yaml: cannot be read"),
        ("vocabulary: {purposes: {a: b}, data: {c: }}", "vocabulary: "),
    ],
)
def test_a_fault_is_named(write, line, complaint):
    with pytest.raises(LeewayError, match=f"study.yaml: .*{complaint}"):
        StudyFile.read(write(BASICS + line))


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        ("models: naive Bayes; Random forest,", "models", ("nb", "rf")),
        ("contact: 'Room #4'  #2 is shut", "contact", "Room #4"),
        ("minutes: 12,5", "minutes", 12.5),
        ("contact: no  # on purpose", "contact", "no"),
        ("places:\t1 200 #3 groups", "places", 1200),
        ("platform: CloudResearch Connect\nreturn_url: https://a.example", "platform", "connect"),
        ("platform: prolific\ncompletion_code: “AB12”", "completion_code", "AB12"),
        (
            "platform: prolific\n"
            "completion_code: https://app.prolific.com/submissions/complete?cc=AB12",
            "completion_code",
            "AB12",
        ),
    ],
)
def test_other_spellings(lines, key, value):
    assert getattr(StudyFile.parse(BASICS + lines), key) == value


def test_a_vocabulary_is_copied_into_the_study(write, studies):
    terms = "{purposes: {care: {vague: no}}, data: {pulse: {reading: yes}, weight: {reading: no}}}"
    beside = write(terms, "terms.yaml")
    inline = StudyFile.read(write(f"{BASICS}vocabulary: {terms}"))
    studies.create(StudyFile.read(write(BASICS + "vocabulary: terms.yaml")))
    beside.unlink()
    stored = studies.named("pilot").file
    assert stored.vocabulary == inline.vocabulary
    assert (stored.arms[""].vocabulary.readings, stored.arms[""].vocabulary.vague) == (
        {"pulse"},
        set(),
    )


def test_a_studys_life_on_the_command_line(write, leeway, guest, tmp_path):
    path = write(BASICS + "questions: 10\nmodels: tolerance\nattention_checks: 0\nmin_seconds: 0")
    link = leeway("study", "create", path, "--public-url", "http://localhost").stdout.strip()
    assert "already a study named pilot" in leeway("study", "create", path).stderr
    guest().join(link).finish()
    guest().join(link).finish("no")
    assert json.loads(leeway("study", "list", "--format", "json").stdout)[0]["taken"] == 2
    assert "analysed,2" in leeway("study", "status", "pilot", "--format", "csv").stdout
    leeway("study", "export", "pilot", "--out", tmp_path / "data")
    evaluated = leeway("evaluate", tmp_path / "data" / "answers.csv", "--model", "tolerance")
    assert evaluated.exit_code == 0, evaluated.stderr
    leeway("study", "places", "pilot", 0)
    assert guest().open(link).status == 403
    leeway("study", "delete", "pilot", "--yes")
    assert guest().open(link).status == 404
    assert "no study named 'pilot'" in leeway("study", "report", "pilot").stderr


def test_a_public_url_is_suggested_only_if_others_can_reach_it(leeway, write):
    local = leeway("study", "create", path := write(BASICS)).stderr
    assert "with `leeway serve`." in local and "--public-url http" not in local
    leeway("study", "delete", "pilot", "--yes")
    hosted = leeway("study", "create", path, "--public-url", "https://study.example").stderr
    assert "`leeway serve --public-url https://study.example`" in hosted


def test_a_preview_leaves_nothing_behind(write, tmp_path, db_path):
    (scratch := tmp_path / "scratch").mkdir()
    path = write(BASICS + "platform: prolific\ncompletion_code: C1")
    command = [Path(sys.executable).with_name("leeway"), "study", "preview", path, "--no-browser"]
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            assert b"We keep your answers." in urlopen(process.stdout.readline().strip()).read()
        finally:
            process.kill()
    assert not list(scratch.iterdir())
    assert not db_path.exists()


def test_someone_can_take_a_preview_and_withdraw(settings):
    studies, project = scratch_study(Database(IN_MEMORY), settings(), places=1)
    person = studies.people.consent(project, Arrival(), "browser")
    studies.begin(person, None)
    studies.answer(person, 1, "no")
    assert len(studies.steps.run(person).answered()) == 1
    studies.people.withdraw(person)
    assert studies.steps.run(person) is None


def test_json_with_an_escaped_emoji(write):
    text = json.dumps({"name": "pilot", "title": "Hello 👋", "consent": "Yes?", "places": 20})
    assert StudyFile.read(write(text, "study.json")).title == "Hello 👋"
