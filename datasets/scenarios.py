"""Kinds of service, each with the data that fits its purposes."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..common.caching import cached_while_alive
from ..common.documents import load_yaml
from ..policies import Tree, Vocabulary

SCENARIO_FILE = Path(__file__).parent / "data" / "scenarios.yaml"
FOR_QUESTIONS = SCENARIO_FILE.with_name("question_scenarios.yaml")


@dataclass(frozen=True)
class Scenario:
    """The data file explains the fields."""

    service: str
    purposes: Sequence[str]
    data: Sequence[str]
    days: Sequence[float] = (0, 1095)
    shares: float = 0.4
    most: int = 4
    silent: float = 0.12
    weight: float = 1


def clear_terms(tree: Tree, vocabulary: Vocabulary) -> list[str]:
    """The terms that are not vague, or all of them where there are no others."""
    return sorted(set(tree) - vocabulary.vague or tree)


@cached_while_alive
def scenarios(vocabulary: Vocabulary) -> list[Scenario]:
    """The written scenarios that a vocabulary can express, and one for each purpose left over."""
    purposes = clear_terms(vocabulary.purposes, vocabulary)
    data = clear_terms(vocabulary.data, vocabulary)
    kept = written_scenarios(vocabulary)
    covered = {purpose for scenario in kept for purpose in scenario.purposes}
    size = min(10, (len(data) + 1) // 2)
    return kept + [
        Scenario("A service", [purpose], random.Random(purpose).sample(data, size), most=6)
        for purpose in purposes
        if purpose not in covered
    ]


def written_scenarios(vocabulary: Vocabulary) -> list[Scenario]:
    """Those that describe real services, without any made up for another vocabulary's terms."""
    return _expressible(SCENARIO_FILE, vocabulary)


def question_scenarios(vocabulary: Vocabulary) -> list[Scenario]:
    """The usual scenarios, and those in which a service goes beyond what it needs."""
    return scenarios(vocabulary) + _expressible(FOR_QUESTIONS, vocabulary)


def _expressible(path: Path, vocabulary: Vocabulary) -> list[Scenario]:
    purposes = set(clear_terms(vocabulary.purposes, vocabulary))
    data = set(clear_terms(vocabulary.data, vocabulary))
    narrowed = (
        replace(
            scenario,
            purposes=[term for term in scenario.purposes if term in purposes],
            data=[term for term in scenario.data if term in data],
        )
        for scenario in _written(path)
    )
    return [scenario for scenario in narrowed if scenario.purposes and scenario.data]


@cache
def _written(path: Path) -> list[Scenario]:
    return [Scenario(**entry) for entry in load_yaml(path.read_text("utf-8"))]
