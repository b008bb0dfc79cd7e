"""`leeway evaluate`."""

import math
import random
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...common.errors import LeewayError
from ...common.words import count
from ...datasets.answers import FOLDS
from ...datasets.people import KINDS, simulated_people
from ...datasets.published import Dataset, read_dataset
from ...models import CAUTIONS, MODELS
from ...policies import Vocabulary
from ..options import FILE, format_option
from ..output import check_output, note, print_rows, progress

if TYPE_CHECKING:
    from ...assistant.evaluation.trials import Trial

PEOPLE = 20  # about a minute and a half on two cores, most of it in the forest


@click.command(context_settings={"show_default": True})
@click.argument("table", required=False, type=FILE)
@click.option("--people", type=click.IntRange(1, 10_000), default=PEOPLE, help="The most to score.")
@click.option(
    "--model",
    "models",
    type=click.Choice([*MODELS, "hard_matching"]),
    multiple=True,
    help="Score only this model. May be repeated.",
)
@click.option(
    "--answers",
    "sizes",
    type=click.IntRange(1),
    multiple=True,
    help="Score after this many answers, not after 5, 10, 20, 30 and 50. May be repeated.",
)
@click.option("--random-questions", is_flag=True, help="The tolerance model does not choose.")
@click.option("--caution", type=click.Choice(list(CAUTIONS)), default="balanced")
@click.option(
    "--folds",
    type=click.IntRange(1, FOLDS),
    help="How many fifths of a person's answers to hold out in turn. By default, one for "
    f"{PEOPLE} people or more, and more for fewer.",
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(KINDS)),
    multiple=True,
    help="Simulate only this kind of person. May be repeated.",
)
@click.option("--paper-requests", is_flag=True, help="Simulate with the paper's uniform requests.")
@click.option("--seed", type=int, default=0, help="Picks or simulates other people.")
@click.option("--vocabulary", "terms", type=FILE, help="Use this one, not the built-in one.")
@click.option("--report", type=FILE, help="Also write an HTML report with charts.")
@click.option("--save-population", type=FILE, help="Also fit a population on all of the table.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes; by default one for each core."
)
@format_option
def command(
    table: Path | None,
    people: int,
    models: tuple[str, ...],
    sizes: tuple[int, ...],
    random_questions: bool,
    caution: str,
    folds: int | None,
    kinds: tuple[str, ...],
    paper_requests: bool,
    seed: int,
    terms: Path | None,
    report: Path | None,
    save_population: Path | None,
    jobs: int | None,
    output_format: str,
) -> None:
    """Score the models on a TABLE of answers, or else on simulated people."""
    from ...assistant.evaluation import report as show
    from ...assistant.evaluation.run import CONTENDERS, SIZES, evaluate
    from ...assistant.evaluation.trials import simulated_trials

    if table and (kinds or paper_requests):
        raise click.UsageError("--kind and --paper-requests are for simulated people, not a table")
    if not table and (folds or save_population):
        raise click.UsageError("--folds and --save-population need a table of answers")
    check_output(report, table, terms)
    check_output(save_population, table, terms, report)
    vocabulary = Vocabulary.load(terms) if terms else None
    if table:
        dataset = read_dataset(table, vocabulary)
        if save_population:
            _save_population(dataset, save_population)
        trials, about = _recorded(dataset, people, folds, seed, jobs or -1)
        simulated = any(person.simulated for person in dataset.people)
        about += ". They are simulated" * simulated
    else:
        crowd = simulated_people(people, f"evaluation {seed}", vocabulary, kinds or tuple(KINDS))
        trials = simulated_trials(crowd, paper=paper_requests)
        about, simulated = count(people, "simulated person", "simulated people"), True
    exception = "" if random_questions else ", but the tolerance model chooses its own"
    note(about := f"{about}. Questions are random{exception}.")
    results = evaluate(
        trials,
        models or CONTENDERS,
        sizes or SIZES,
        chosen=not random_questions,
        caution=caution,
        jobs=jobs or -1,
        progress=progress,
    )
    if output_format == "json":
        print_rows([result.to_dict() | {"simulated": simulated} for result in results], "json")
    elif output_format == "csv":
        print_rows([row | {"simulated": simulated} for row in show.flat_rows(results)], "csv")
    else:
        print_rows(show.headline_rows(results), "table")
        note(show.LEGEND)
    if report:
        show.evaluation_report(results, about, simulated).save(report)


def _save_population(dataset: Dataset, path: Path) -> None:
    from ...assistant.evaluation.trials import MIN_POPULATION, fit_population

    people = [person for person in dataset.people if person.answers]
    if len(people) < MIN_POPULATION:
        raise LeewayError(
            f"{dataset.name}: a population needs {MIN_POPULATION} people, not {len(people)}, "
            "lest it describe any one of them"
        )
    note(f"Fitting {path} on {len(people):,} people.")
    fit_population(people, dataset.vocabulary).save(path)


def _recorded(
    dataset: Dataset, most: int, folds: int | None, seed: int, jobs: int
) -> tuple[list["Trial"], str]:
    """The trials of a sample of the people, and what they are in words."""
    from ...assistant.evaluation.trials import recorded_trials

    everyone = dataset.people
    policies = (policy for person in everyone for policy, _ in person.answers)
    if strange := sum(map(dataset.vocabulary.unknown, policies)):
        note(f"{count(strange, 'answer')} with terms outside the vocabulary; see --vocabulary.")
    sample = random.Random(seed).sample(everyone, min(most, len(everyone)))
    folds = folds or min(FOLDS, math.ceil(PEOPLE / len(sample)))
    trials = recorded_trials(dataset, sample, folds, jobs, progress)
    scored = len({trial.person for trial in trials})
    return trials, (
        f"{dataset.name}: {scored:,} of {count(len(everyone), 'person', 'people')}, "
        f"in {folds} of {FOLDS} folds"
    )
