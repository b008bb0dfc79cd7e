"""Past respondents as candidates for a survey. Their histories hold only what they reported."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...common.errors import LeewayError, at
from ...common.files import read_bytes
from ...common.grid import text_of
from ...common.tables import find_header, read_rows
from ..platforms import checked_id
from ..projects import Project
from .choosing import TINY, Costs, History, choose, learn_history
from .design import Design
from .mechanisms import Mechanism
from .results import MIN_GROUP, Responses
from .store import Surveys

ALPHA = 0.02
USUAL_EPSILON = 2  # A newcomer is expected to pick the level nearest to this.
NO_NOISE = 20  # In the search for the nearest level, no noise counts as this ε.
ID_COLUMNS = ("id", "participant_id", "worker_id", "email", "e_mail")  # the first that a file has


@dataclass(frozen=True)
class Panel:
    """Everyone known on one platform."""

    identities: np.ndarray
    ids: np.ndarray
    epsilons: np.ndarray  # of the level that each picked last
    history: History  # of their true answers, before noise


@dataclass(frozen=True)
class Selection:
    """Those who were chosen. Errors are given as shares of a question's scale."""

    rows: list[dict[str, object]]
    candidates: int
    cents: int
    rmse: float


def choose_respondents(
    surveys: Surveys,
    project: Project,
    alpha: float = ALPHA,
    most: int | None = None,
    newcomers: Sequence[str] = (),
) -> Selection:
    """Whom to ask with the money that is left."""
    if not 0 <= alpha <= 1:
        raise LeewayError("α lies between 0 and 1")
    design, panel = surveys.design(project), _panel(surveys, project, newcomers)
    sql = "SELECT identity FROM participants WHERE project = ? AND turned_away ISNULL"
    inside = [identity for [identity] in surveys.db.run(sql, [project.id])]
    joined = np.isin(panel.identities, inside)

    # Each is expected to pick the level nearest to their last, among those that they can afford.
    depletion = _depletion(surveys, design, panel.identities)
    depletion[joined] = math.inf
    distance = abs(np.log(panel.epsilons[:, None] / _epsilons(design)))
    levels = np.where(depletion <= 1, distance, math.inf).argmin(1)
    cents = np.array([level.cents for level in design.file.levels])[levels]
    costs = Costs(cents, depletion[np.arange(len(levels)), levels])
    noise = np.array([np.mean([_noise(m) for m in used]) for used in design.mechanisms])
    history = History(panel.history.bias, panel.history.variance + noise[levels])

    money = design.file.cents - surveys.paid(project)
    chosen = choose(history, costs, money, alpha, min(most or project.places, project.places))
    if not (len(chosen) and project.places):
        raise LeewayError(
            "no one can be asked: the survey is closed or out of money, or everyone has joined it "
            "or has too little privacy budget left"
        )
    rows = [
        {
            "id": panel.ids[person],
            "expected_level": design.file.levels[levels[person]].name,
            "bias": round(float(history.bias[person]), 3),
            "spread": round(math.sqrt(history.variance[person]), 3),
            "uses_of_budget_left": round(float(costs.depletion[person]), 3),
        }
        for person in chosen
    ]
    return Selection(rows, int((~joined).sum()), int(cents[chosen].sum()), history.rmse(chosen))


def invite(surveys: Surveys, project: Project, ids: Iterable[str]) -> None:
    """From the first invitation on, only those who are invited may answer."""
    rows = ((project.id, surveys.people.identity(project, who)) for who in ids)
    surveys.db.run_many("INSERT OR IGNORE INTO invitations VALUES (?, ?)", rows)


def read_ids(path: Path) -> list[str]:
    with at(path):
        text, ids = text_of(read_bytes(path)), []
        for column in ID_COLUMNS:
            if header := find_header(text, {column}.issubset):
                break
        else:
            raise LeewayError("no header row with a column id")
        for line, row in read_rows(text, header):
            with at(f"line {line}"):
                ids.append(checked_id(row[column]))
    return ids


def _panel(surveys: Surveys, project: Project, newcomers: Sequence[str]) -> Panel:
    past = [
        (surveys.design(other), surveys.responses(other))
        for other in surveys.all()
        if other.platform.label == project.platform.label
    ]
    # One entry for each response, the newest first, and then one for each newcomer.
    identities: list[str] = []
    ids: list[str] = []
    for _, sent in past:
        identities += sent.identities
        ids += sent.ids
    ids += newcomers
    identities += [surveys.people.identity(project, who) for who in newcomers]
    if not identities:
        raise LeewayError("there is no one to choose from: no earlier respondent, and no newcomer")
    picked = [_epsilons(design)[sent.levels] for design, sent in past]
    unique, newest, people = np.unique(identities, return_index=True, return_inverse=True)
    epsilons = np.hstack([*picked, [USUAL_EPSILON] * len(newcomers)])[newest]

    senders = np.split(people, np.cumsum([len(sent.levels) for _, sent in past]))
    entries: list[np.ndarray] = []
    for (design, sent), sent_by in zip(past, senders, strict=False):
        entries.extend(_errors(design, sent, sent_by))
    sender, errors, noises = np.hstack([np.empty((3, 0)), *entries])
    groups = np.unique(epsilons, return_inverse=True)[1]
    history = learn_history(sender.astype(int), errors, noises, groups)
    return Panel(unique, np.array(ids, object)[newest], epsilons, history)


def _errors(design: Design, sent: Responses, people: np.ndarray) -> Iterator[np.ndarray]:
    """For each question with one figure: who reported, how far from the mean, with what noise."""
    if len(people) < MIN_GROUP:
        return
    for place, by_level in enumerate(zip(*design.mechanisms, strict=True)):
        values = by_level[0].values
        if values.shape[1] != 1:
            continue
        scores = np.empty(len(people))
        for level, mechanism in enumerate(by_level):
            theirs = sent.levels == level
            scores[theirs] = mechanism.scores[sent.reports[theirs, place], 0]
        errors = (scores - scores.mean()) / np.ptp(values)
        noises = np.array([_noise(mechanism) for mechanism in by_level])
        yield np.array([people, errors, noises[sent.levels]])


def _depletion(surveys: Surveys, design: Design, identities: np.ndarray) -> np.ndarray:
    """The share of each person's remaining ε or δ, whichever is larger, that each level uses."""
    losses = map(design.loss, range(len(design.file.levels)))
    cost = np.array([(loss.epsilon, loss.delta) for loss in losses])
    left = surveys.ledger.left(identities)
    shares = cost / (left[:, None] + TINY**2)  # people × levels × (ε, δ)
    return shares.max(axis=2).round(12)


def _epsilons(design: Design) -> np.ndarray:
    return np.array([min(level.loss, NO_NOISE) for level in design.file.levels])


def _noise(mechanism: Mechanism) -> float:
    """The variance that a mechanism adds, on a scale of 0 to 1."""
    return mechanism.variances.mean() / np.ptp(mechanism.values) ** 2
