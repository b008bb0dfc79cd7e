"""Each platform's entry, hand-back and pay files, against stand-ins for the platforms.

A stand-in does what its vendor documents, and uses none of Leeway's code. Where it would show an
error, an assertion fails.
"""

import csv
import hashlib
import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from leeway.crowd.platforms import checked_id


class StandIn:
    pays_by_file = False

    def __init__(self):
        self.submitted, self.approved, self.bonuses = set(), set(), {}

    def follow(self, worker, url, path, **expected):
        parts = urlsplit(url)
        assert f"{parts.scheme}://{parts.netloc}{parts.path}" == path
        assert parse_qs(parts.query) == {key: [value] for key, value in expected.items()}
        self.submitted.add(worker)

    def pay(self, worker, amount):
        assert worker in self.submitted and re.fullmatch(r"\d+\.\d\d", amount)
        self.bonuses[worker] = float(amount)


class Prolific(StandIn):
    settings = {"platform": "prolific", "completion_code": "C1A2B3"}  # noqa: RUF012
    workers = ("60ffe5c8371090c7041d43f8", "5f1e2d3c4b5a69788796a5b4")
    pays_by_file = True

    def link(self, study_url, worker):
        values = {"PROLIFIC_PID": worker, "STUDY_ID": "a" * 24, "SESSION_ID": worker[::-1]}
        return re.sub(r"\{\{%(\w+)%\}\}", lambda found: values[found[1]], study_url)

    def hand_in(self, worker, url, code):
        assert code == "C1A2B3"
        self.follow(worker, url, "https://app.prolific.com/submissions/complete", cc=code)

    def upload(self, approvals, bonuses):
        """One id a line; and lines of `<participant_id>,<amount>` with no header."""
        self.approved = set(approvals.splitlines())
        for line in bonuses.splitlines():
            self.pay(*line.split(","))


class Microworkers(StandIn):
    settings = {"platform": "microworkers", "secret_key": "a4ba03fe"}  # noqa: RUF012
    workers = ("1a2b3c4d", "5e6f7a8b")
    random_key = ""

    def link(self, study_url, worker):
        values = {"CAMP_ID": "e7162dd17b83", "MW_ID": worker, "RAND_KEY": self.random_key}
        return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], study_url)

    def hand_in(self, worker, url, code):
        proof = f"e7162dd17b83{worker}{self.random_key}a4ba03fe"
        assert code == "mw-" + hashlib.sha256(proof.encode()).hexdigest(), "VCODE is incorrect."
        self.submitted.add(worker)


class HireGroup(Microworkers):
    settings = Microworkers.settings | {"platform": "microworkers_hire_group"}
    random_key = "4567890"


class Sona(StandIn):
    credit = "https://school.sona-systems.example/webstudy_credit.aspx"
    query = "experiment_id=123&credit_token=4e48f9b6&survey_code=XXXX"
    settings = {"platform": "sona", "return_url": f"{credit}?{query}"}  # noqa: RUF012
    workers = ("1234", "77")

    def link(self, study_url, worker):
        return study_url.replace("%SURVEY_CODE%", worker)

    def hand_in(self, worker, url, code):
        study = {"experiment_id": "123", "credit_token": "4e48f9b6"}
        self.follow(worker, url, self.credit, **study, survey_code=worker)


class Connect(StandIn):
    redirect = "https://connect.cloudresearch.example/participant/project/AB12/complete"
    settings = {"platform": "connect", "return_url": redirect}  # noqa: RUF012
    workers = ("0A1B2C3D4E5F60718293A4B5C6D7E8F9", "F9E8D7C6B5A4938271605F4E3D2C1B0A")
    pays_by_file = True

    def link(self, study_url, worker):
        return f"{study_url}?participantId={worker}&assignmentId={worker[::-1]}&projectId=AB12"

    def hand_in(self, worker, url, code):
        self.follow(worker, url, self.redirect)

    def upload(self, approvals, bonuses):
        """CSV files with a header. Its names are a researcher's, not from Connect's own pages."""
        self.approved = {row["Participant"] for row in csv.DictReader(io.StringIO(approvals))}
        for row in csv.DictReader(io.StringIO(bonuses)):
            self.pay(row["Participant"], row["Amount"])


def found(pattern, page):
    return (match := re.search(pattern, page)) and html.unescape(match[1])


@pytest.mark.parametrize("kind", [Prolific, Microworkers, HireGroup, Sona, Connect])
def test_a_worker_enters_is_handed_back_and_is_paid(kind, create, guest, leeway, client):
    platform = kind()
    study_url = create(**platform.settings, models="none", bonus=1.5).link("")
    finisher, quitter = platform.workers
    guest().join(platform.link(study_url, quitter)).answer(2)
    page = guest().join(platform.link(study_url, finisher)).finish().text
    url, code = found(r'class="button" href="([^"]+)', page), found(r'id="code">([^<]+)', page)
    platform.hand_in(finisher, url, code)
    assert platform.submitted == {finisher}
    if platform.pays_by_file:
        lists = {w: leeway("study", "pay", "pilot", w).stdout for w in ("approvals", "bonuses")}
        assert lists == {w: client.get(f"/studies/pilot/{w}.txt").text for w in lists}
        platform.upload(**lists)
        assert (platform.approved, platform.bonuses) == ({finisher}, {finisher: 1.5})


def test_an_id_with_an_accent_has_one_spelling():
    assert checked_id("Zoe\N{COMBINING DIAERESIS}") == "Zoë"
