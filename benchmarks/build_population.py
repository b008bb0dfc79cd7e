"""Rebuilds the built-in population, models/data/population.json.

It is fitted on simulated people and on the real people of agent_permissions (Wu, Yang, Roesner,
Kohno, Zhang and Iqbal, IEEE S&P 2026; CC BY 4.0), whose terms are mapped to the built-in ones.
"""

import random
from pathlib import Path

import numpy as np
from _mapped_studies import in_built_in_terms

from leeway import Population
from leeway.datasets.people import simulated_people
from leeway.datasets.published import read_dataset
from leeway.datasets.requests import paper_requests, synthetic_requests
from leeway.models.additive.prior import DEVIATION, MEAN, Prior, family

TARGET = Path(__file__).parents[1] / "models" / "data" / "population.json"
STUDY = Path(__file__).resolve().parents[2] / "shared/data/decisions/agent_permissions.csv.xz"
PEOPLE, ANSWERS = 900, 60
TRUST, DOUBT = 0.6, 0.6  # the share kept of each term's weight, and the deviation added to it
SILENT = 0.3  # the share of people who state no preference


def humbled(population: Population) -> Population:
    """Simulated people share our views of what is sensitive. Real ones need not, so trust less."""
    table = population.prior.table
    for name, row in population.prior.index.items():
        if family(name) in ("purpose", "data", "purpose_data"):
            table[row, MEAN] *= TRUST
        if family(name) in ("purpose", "data"):
            table[row, DEVIATION] = np.hypot(table[row, DEVIATION], DOUBT)
    table[:] = table.round(3) + 0.0  # which also turns -0.0 into 0.0
    return population


def simulated_answers() -> list:
    """Each simulated person's preferences and answers."""
    rng, people = random.Random(0), []
    for person in simulated_people(PEOPLE, "population"):
        requests = synthetic_requests(ANSWERS - 5, person.name, preferences=person.preferences)
        requests += paper_requests(5, person.name)
        # The services are made up, so nothing is to be learned of them.
        answers = [(request.anonymous(), person.answer(request)) for request in requests]
        people.append(([] if rng.random() < SILENT else person.preferences, answers))
    return people


def real_answers() -> list:
    dataset = in_built_in_terms(read_dataset(STUDY))
    return [([], person.answers) for person in dataset.people]


def fitted(people: list) -> Population:
    """The study's services and contexts are its own, so no row is kept for any of them."""
    rows = humbled(Population.fit(people)).to_dict()["features"]
    general = {name: row for name, row in rows.items() if name == family(name) or not _is_own(name)}
    return Population(Prior(general))


def _is_own(name: str) -> bool:
    return "service" in family(name) or "context" in family(name)


def main() -> None:
    fitted(simulated_answers() + real_answers()).save(TARGET)


if __name__ == "__main__":
    main()
