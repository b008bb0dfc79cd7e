"""The published studies in the built-in vocabulary."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from leeway import Policy, Vocabulary
from leeway.common.documents import load_yaml
from leeway.common.words import slug
from leeway.datasets.published import Dataset

TERMS = Path(__file__).with_name("_published_terms.yaml")


def in_built_in_terms(dataset: Dataset) -> Dataset:
    mapping = load_yaml(TERMS.read_text("utf-8"))[dataset.name]
    purposes, data = (
        {slug(name): term for term, names in mapping[tree].items() for name in names}
        for tree in ("purposes", "data")
    )

    @cache
    def mapped(policy: Policy) -> Policy:
        (kind,) = policy.data
        category = dataset.vocabulary.data.path(kind)[-1].removeprefix("any_")
        return replace(policy, purpose=purposes[policy.purpose], data={data[category]})

    people = [
        replace(person, answers=[(mapped(policy), said) for policy, said in person.answers])
        for person in dataset.people
    ]
    return Dataset(dataset.name, people, Vocabulary.built_in())
