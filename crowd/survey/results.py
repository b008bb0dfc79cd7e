"""What a surveyor may see: estimates for groups that are large enough to hide in."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .design import Design
from .estimates import Group, as_sample, precision_weighted, unbiased
from .file import SurveyFile

MIN_GROUP = 10
EVERYONE = "everyone"
AS_SAMPLE = "everyone, as a random sample"
WEIGHTED = "precision-weighted"
COLUMNS = ["question", "figure", "estimate", "people", "value", "low", "high"]

Row = dict[str, Any]


@dataclass(frozen=True)
class Responses:
    """What was sent to one survey, with one entry or row for each respondent."""

    identities: list[str]
    ids: list[str]
    levels: np.ndarray
    reports: np.ndarray  # people × questions


@dataclass(frozen=True)
class Results:
    file: SurveyFile
    closed: bool
    answered: int
    rows: list[Row]


def aggregate(design: Design, responses: Responses, rng: np.random.Generator) -> list[Row]:
    """One row for each question, figure and kind of estimate."""
    sizes = Counter(responses.levels.tolist())
    if sizes.total() < MIN_GROUP:
        return []
    shown, rows = _large_enough(sizes), []
    for place, question in enumerate(design.file.questions):
        groups = dict(_groups(design, responses, place, rng))
        kinds = [(EVERYONE, unbiased, [*groups]), (AS_SAMPLE, as_sample, [*groups])]
        kinds += [(f"level: {design.file.levels[n].name}", unbiased, [n]) for n in shown]
        if shown:  # A second total that included the hidden levels would give them away.
            kinds.append((WEIGHTED, precision_weighted, shown))
        digits = 2 if question.type == "rating" else 3
        for name, estimator, levels in kinds:
            estimate = estimator([groups[level] for level in levels])
            people = sum(sizes[level] for level in levels)
            ends = estimate.value[:, None] + estimate.margin[:, None] * [0, -1, 1]
            rounded = (ends.round(digits) + 0).tolist()  # Adding 0 turns -0.0 into 0.0.
            for figure, numbers in zip(question.figures, rounded, strict=True):
                cells = [question.text, figure, name, people, *numbers]
                rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return rows


def _large_enough(sizes: Mapping[int, int]) -> list[int]:
    """The levels to show.

    The levels that are left out must also hold enough people together, because their mean can be
    worked out from the total.
    """
    shown = [level for level in sorted(sizes) if sizes[level] >= MIN_GROUP]
    hidden = sum(size for level, size in sizes.items() if level not in shown)
    if 0 < hidden < MIN_GROUP:
        shown.remove(min(shown, key=lambda level: sizes[level]))
    return shown


def _groups(
    design: Design, responses: Responses, place: int, rng: np.random.Generator
) -> Iterator[tuple[int, Group]]:
    """Each level's reports for one question.

    If only a few people answered without noise, their answers could be read from the decimals of
    a total. Those answers get noise here.
    """
    for level in np.unique(responses.levels).tolist():
        sent = responses.reports[responses.levels == level, place]
        if design.file.levels[level].protects or len(sent) >= MIN_GROUP:
            yield level, Group(design.mechanisms[level][place], sent)
        else:
            mechanism = design.mechanisms[design.least_noise][place]
            yield level, Group(mechanism, mechanism.draw(sent.astype(np.int64), rng))
