"""`leeway evaluate`."""

from pathlib import Path

import click
import yaml

from ...assistant.evaluation import report as show
from ...assistant.evaluation.export import FILE_NAMES, write_tables
from ...assistant.evaluation.results import Result
from ...assistant.evaluation.run import CONTENDERS, SIZES, evaluate
from ...assistant.evaluation.trials import (
    PEOPLE,
    Trial,
    fit_population,
    people_for_population,
    reachable_sizes,
    recorded_trials,
    sample_people,
    simulated_trials,
    usual_folds,
)
from ...common.errors import quoted
from ...common.files import make_folder, writing
from ...common.words import count, listing
from ...datasets.answers import FOLDS
from ...datasets.people import KINDS, simulated_people
from ...datasets.published import Dataset, read_dataset
from ...models import CAUTIONS
from ...models.classifiers import import_classifier
from ...policies import Vocabulary
from ..options import FILE, FOLDER, format_option
from ..output import check_output, note, print_rows, progress


@click.command(context_settings={"show_default": True})
@click.argument("table", required=False, type=FILE)
@click.option("--columns", type=FILE, help="A file that says what each column of TABLE asks.")
@click.option("--people", type=click.IntRange(1, 10_000), default=PEOPLE, help="The most to score.")
@click.option(
    "--model",
    "models",
    metavar="NAME",
    multiple=True,
    help=f"Score only this model: {', '.join(CONTENDERS)}, or a scikit-learn classifier as "
    "package.module:name. May be repeated.",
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
@click.option("--vocabulary", "terms", type=FILE, help="The terms of the requests.")
@click.option("--report", type=FILE, help="Also write an HTML report with charts.")
@click.option("--export", type=FOLDER, help="Also write each person's and prediction's rows.")
@click.option("--save-vocabulary", type=FILE, help="Also write the vocabulary that was used.")
@click.option("--save-population", type=FILE, help="Also fit a population on all of the table.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes; by default one for each core."
)
@format_option
def command(
    table: Path | None,
    columns: Path | None,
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
    export: Path | None,
    save_vocabulary: Path | None,
    save_population: Path | None,
    jobs: int | None,
    output_format: str,
) -> None:
    """Score the models on a TABLE of answers, or else on simulated people."""
    if table and (kinds or paper_requests):
        raise click.UsageError("--kind and --paper-requests are for simulated people, not a table")
    if not table and (columns or folds or save_population or save_vocabulary):
        raise click.UsageError(
            "--columns, --folds, --save-population and --save-vocabulary need a table of answers"
        )
    contenders = [_contender(name) for name in models] or list(CONTENDERS)
    in_use = [table, columns, terms]
    for output in (report, save_population, save_vocabulary):
        check_output(output, *in_use)
        in_use.append(output)
    if export:
        _check_export(export, in_use)
    vocabulary = Vocabulary.load(terms) if terms else None
    if table:
        dataset = read_dataset(table, vocabulary, columns=columns)
        for remark in dataset.notes:
            note(remark)
        simulated = any(person.simulated for person in dataset.people)
        if save_population:
            _save_population(dataset, save_population, simulated)
        if save_vocabulary:
            with writing(save_vocabulary) as stream:
                yaml.safe_dump(dataset.vocabulary.to_dict(), stream, allow_unicode=True)
        trials, about = _recorded(dataset, people, folds, seed, jobs or -1)
        if simulated:
            about += ". They are simulated"
    else:
        crowd = simulated_people(people, f"evaluation {seed}", vocabulary, kinds or tuple(KINDS))
        trials = simulated_trials(crowd, paper=paper_requests)
        about, simulated = count(people, "simulated person", "simulated people"), True
    exception = "" if random_questions else ", but the tolerance model chooses its own"
    about += f". Questions are random{exception}."
    note(about)
    wanted = sizes or SIZES
    reachable = reachable_sizes(trials, wanted)
    if max(reachable) < max(wanted):
        note(f"No one has more than {count(max(reachable), 'answer')} to learn from.")
    results = evaluate(
        trials,
        contenders,
        reachable,
        chosen=not random_questions,
        caution=caution,
        jobs=jobs or -1,
        progress=progress,
    )
    _print(results, simulated, output_format)
    if report:
        show.evaluation_report(results, about, simulated).save(report)
    if export:
        write_tables(export, results, trials, simulated)
        note(f"Wrote {listing(FILE_NAMES)} to {export}.")


def _contender(name: str) -> object:
    """A built-in model's name, or the name that was typed with the classifier that it imports."""
    if name in CONTENDERS:
        return name
    if ":" not in name:
        choices = listing([*CONTENDERS, "package.module:name"], "or")
        raise click.BadParameter(f"choose {choices}, not {quoted(name)}", param_hint="--model")
    return name, import_classifier(name, Path.cwd())


def _print(results: list[Result], simulated: bool, output_format: str) -> None:
    mark = {"simulated": simulated}
    if output_format == "json":
        print_rows([result.to_dict() | mark for result in results], "json")
    elif output_format == "csv":
        print_rows([row | mark for row in show.flat_rows(results)], "csv")
    else:
        rows = show.headline_rows(results)
        print_rows([row | mark for row in rows] if simulated else rows, "table")
        note(show.LEGEND)
        for row in show.readable_differences(results, ["accuracy"]):
            if row["model"] == results[0].model:
                note(
                    f"Accuracy of {row['model']} minus {row['minus']}, person by person: "
                    f"{row['points']} points (95% interval: {row['interval']})."
                )


def _check_export(folder: Path, in_use: list[Path | None]) -> None:
    make_folder(folder)
    for name in FILE_NAMES:
        check_output(folder / name, *in_use)


def _save_population(dataset: Dataset, path: Path, simulated: bool) -> None:
    people = people_for_population(dataset)
    note(f"Fitting {path} on {len(people):,} {'simulated ' if simulated else ''}people.")
    fit_population(people, dataset.vocabulary).save(path)


def _recorded(
    dataset: Dataset, most: int, folds: int | None, seed: int, jobs: int
) -> tuple[list[Trial], str]:
    """The trials of a sample of the people, and what they are in words."""
    everyone = dataset.people
    policies = (policy for person in everyone for policy, _ in person.answers)
    if unknown := sum(map(dataset.vocabulary.unknown, policies)):
        note(f"{count(unknown, 'answer')} with terms outside the vocabulary; see --vocabulary.")
    sample = sample_people(dataset, most, seed)
    folds = folds or usual_folds(len(sample))
    trials = recorded_trials(dataset, sample, folds, jobs, progress)
    scored = len({trial.person for trial in trials})
    return trials, (
        f"{dataset.name}: {scored:,} of {count(len(everyone), 'person', 'people')}, "
        f"in {folds} of {FOLDS} folds"
    )
