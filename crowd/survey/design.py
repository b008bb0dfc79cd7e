"""A survey's mechanisms, one for each level and question, and what each level costs.

They are stored with the survey, so no later version of Leeway can misread its reports.
"""

import json
import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...common.words import listing
from .file import Level, Question, SurveyFile
from .ledger import Loss
from .mechanisms import Mechanism, best_for_mean, best_for_shares, gaussian, no_noise


@dataclass(frozen=True)
class Design:
    file: SurveyFile
    mechanisms: list[list[Mechanism]]  # by level, then by question

    @classmethod
    def load(cls, file: SurveyFile, tables: str) -> Self:
        """Build the design from the JSON that `make_tables` returned."""
        mechanisms = []
        for level in json.loads(tables):
            arrays = {shape: np.array(table) for shape, (table, _) in level.items()}
            of_level = []
            for question in file.questions:
                shape = _shape(question)
                _, delta = level[shape]
                of_level.append(Mechanism(arrays[shape], question.values, delta))
            mechanisms.append(of_level)
        return cls(file, mechanisms)

    @property
    def least_noise(self) -> int:
        """The last level that protects at all."""
        return sum(level.protects for level in self.file.levels) - 1

    def loss(self, level: int) -> Loss:
        """A level without noise costs as much as the weakest noise, and counts as unprotected."""
        if not self.file.levels[level].protects:
            return replace(self.loss(self.least_noise), unprotected=len(self.file.questions))
        used = self.mechanisms[level]
        return Loss(sum(m.epsilon for m in used), math.fsum(m.delta for m in used))

    def wrong_once_in(self, level: int) -> int:
        """Someone who guesses between two answers from a report errs once in this many, or more."""
        used = self.mechanisms[level]
        return max(math.ceil((1 + math.exp(m.epsilon)) / (1 - m.delta)) for m in used)

    def report_words(self, level: int, place: int) -> list[str]:
        """Each report that a question can give, as the respondent is shown it."""
        mechanism, answers = self.mechanisms[level][place], self.file.questions[place].answers
        if mechanism.delta:
            return [f"{score:.1f}" for score in mechanism.scores[:, 0]]
        favoured = map(mechanism.favoured, range(len(mechanism.scores)))
        return [listing([answers[a] for a in some], "or") for some in favoured]


def make_tables(file: SurveyFile) -> str:
    """Each level's probability tables, as JSON. Questions of one type and size share a table."""
    shapes = {_shape(question): question for question in file.questions}
    levels = []
    for level in file.levels:
        tables = {}
        for shape, question in shapes.items():
            mechanism = _mechanism(file, level, question)
            tables[shape] = (mechanism.table.tolist(), mechanism.delta)
        levels.append(tables)
    return json.dumps(levels)


def _mechanism(file: SurveyFile, level: Level, question: Question) -> Mechanism:
    if not level.protects:
        return no_noise(question.values)
    if question.type != "rating":
        return best_for_shares(question.values, level.loss)
    if file.noise == "gaussian":
        return gaussian(question.values, level.loss, file.delta)
    return best_for_mean(question.values, level.loss)


def _shape(question: Question) -> str:
    return f"{question.type} {len(question.answers)}"
