"""What other people's answers say about a person who has given none."""

import json
import math
import random
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from ..common.documents import load_json
from ..common.errors import LeewayError, at, quoted
from ..common.files import decode, read_bytes, writing
from ..policies import Policy, Preference, Vocabulary
from ..policies.policy import as_answer, as_terms
from .additive.features import Features
from .additive.observations import Observations
from .additive.prior import DEVIATION, LOADINGS, MEAN, WEAK, Prior
from .additive.training import train

BUILT_IN = Path(__file__).parent / "data" / "population.json"
FORMAT = "leeway population 1"
MAX_ANSWERS = 300  # Only this many of a person's latest answers are learned.
MAX_PEOPLE = 2000  # More people are sampled down to this, since training sees no more.
MAX_COLUMNS, MAX_WEIGHT = 64, 100

Person = tuple[Iterable[Preference], Iterable[tuple[Policy, str]]]


class Population:
    """How people weigh each feature of a policy, and how they differ. It holds no answers.

    `terms` are the purposes and data types of the vocabulary that it was fitted on, if known.
    """

    def __init__(self, prior: Prior | None = None, terms: Iterable[str] = ()) -> None:
        self.prior = prior or Prior(WEAK)
        self.terms = frozenset(terms)

    @classmethod
    def fit(cls, people: Iterable[Person], vocabulary: Vocabulary | None = None) -> Self:
        """Learn from each person's preferences (there may be none) and answers."""
        vocabulary = vocabulary or Vocabulary.built_in()
        everyone, people = [], list(people)
        if len(people) > MAX_PEOPLE:
            people = random.Random(0).sample(people, MAX_PEOPLE)
        for preferences, answers in people:
            if given := [(policy, as_answer(answer)) for policy, answer in answers]:
                features = Features(list(preferences or ()), vocabulary)
                everyone.append(Observations(features, given[-MAX_ANSWERS:]))
        if not everyone:
            raise LeewayError("a population needs at least one person who has given answers")
        return cls(train(everyone), [*vocabulary.purposes, *vocabulary.data])

    def require(self, vocabulary: Vocabulary) -> None:
        """Refuse a vocabulary that lacks most of the terms that this population was fitted on."""
        foreign = self.terms.difference(vocabulary.purposes, vocabulary.data)
        if 2 * len(foreign) > len(self.terms):
            raise LeewayError(
                f"the population was fitted on another vocabulary: {len(foreign):,} of its "
                f"{len(self.terms):,} terms, such as {quoted(min(foreign))}, are not in this one; "
                "use it with its own vocabulary, or fit it again"
            )

    def for_vocabulary(self, vocabulary: Vocabulary) -> "Population":
        """This population, with the built-in beliefs about whatever its people were not asked."""
        self.require(vocabulary)
        if self.terms and Population.default(vocabulary) is _built_in():
            return self._with_built_in_beliefs
        return self

    @cached_property
    def _with_built_in_beliefs(self) -> "Population":
        """Two populations have different traits, so a borrowed row keeps only its total spread."""
        rows = dict(zip(self.prior.index, self.prior.table.tolist(), strict=True))
        no_loadings = [0.0] * self.prior.table[:, LOADINGS].shape[1]
        built_in = _built_in().prior
        for name, row in zip(built_in.index, built_in.table.tolist(), strict=True):
            spread = math.hypot(row[DEVIATION], *row[LOADINGS])
            rows.setdefault(name, [row[MEAN], spread, *no_loadings])
        return Population(Prior(rows))

    @staticmethod
    def default(vocabulary: Vocabulary) -> "Population":
        """The built-in population for the built-in vocabulary, and a weak prior for any other."""
        return _built_in() if vocabulary.is_built_in else Population()

    def save(self, path: str | Path) -> None:
        text = json.dumps(self.to_dict(), separators=(",", ":"))
        with writing(path) as stream:
            stream.write(text.replace("],", "],\n") + "\n")  # one feature to a line

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with at(path):
            return cls.from_dict(load_json(decode(read_bytes(path))))

    def to_dict(self) -> dict[str, Any]:
        rows = zip(self.prior.index, self.prior.table.tolist(), strict=True)
        return {"format": FORMAT, "terms": sorted(self.terms), "features": dict(rows)}

    @classmethod
    def from_dict(cls, plain: Any) -> Self:
        if not isinstance(plain, dict) or plain.get("format") != FORMAT:
            raise LeewayError("not a population that this Leeway can read; fit and save it again")
        try:
            prior = Prior(plain["features"])
            terms = as_terms(plain.get("terms"))
            sound = (
                set(WEAK) <= set(prior.index)
                and prior.table.ndim == 2
                and prior.table.shape[1] <= MAX_COLUMNS
                and (abs(prior.table) <= MAX_WEIGHT).all()
                and (prior.table[:, DEVIATION] > 0).all()
            )
        except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError):
            sound = False
        if not sound:
            raise LeewayError("the population's features are damaged; fit and save it again")
        return cls(prior, terms)


@cache
def _built_in() -> Population:
    return Population(Prior(json.loads(BUILT_IN.read_bytes())["features"]))
