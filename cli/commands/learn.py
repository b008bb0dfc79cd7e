"""`leeway learn`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...assistant.results import review_words
from ...assistant.store import StoredAssistant
from ...common.database import Database
from ...common.errors import LeewayError, at, quoted
from ...common.words import count
from ...datasets.answers import Person, read_answers
from ...models import CAUTIONS, MODELS, Population
from ...policies import Vocabulary
from ...policies.stated import Stated, read_stated
from ..options import FILE, db_option, format_option
from ..output import note, print_rows


@click.command()
@click.argument("answers", required=False, type=FILE)
@click.option("--person", help="Whose answers these are; of a table of several, whose to take.")
@click.option("--preferences", type=FILE, help="A file of preferences and hard limits to add.")
@click.option("--vocabulary", type=FILE, help="Use this vocabulary, not the built-in one.")
@click.option("--population", type=FILE, help="Start from this population.")
@click.option("--model", type=click.Choice([*MODELS]), help="The model that decides.")
@click.option("--caution", type=click.Choice(list(CAUTIONS)), help="How sure it must be.")
@format_option
@db_option
def command(
    answers: Path | None,
    person: str | None,
    preferences: Path | None,
    vocabulary: Path | None,
    population: Path | None,
    model: str | None,
    caution: str | None,
    output_format: str,
    db: Path | None,
) -> None:
    """Import a table of answers, or change a person's settings. Both are kept."""
    given: dict[str, Any] = {
        "vocabulary": vocabulary and Vocabulary.load(vocabulary),
        "population": population and Population.load(population),
        "model": model,
        "caution": caution,
    }
    settings = {name: value for name, value in given.items() if value}
    stated = read_stated(preferences) if preferences else Stated([], [])
    if not (answers or settings or preferences):
        raise click.UsageError("give a table of answers, or a setting to change")
    people = _people(answers, person) if answers else [Person(person or "me")]
    database, rows = Database(db), []
    with database.transaction():
        for one in people:
            me = StoredAssistant(database, one.name)
            words = settings.get("vocabulary") or me.assistant.vocabulary
            for number, wish in enumerate(stated.preferences, 1):
                with at(f"{preferences}: preference {number}"):
                    words.require(wish.purpose, wish.data)
            now = me.settings.stating([*one.preferences, *stated.preferences, *stated.limits])
            for review in (me.configure(**vars(now) | settings), me.learn_many(one.answers)):
                if any(review):
                    note(f"{me.name}: {review_words(review)}")
            if strange := sum(words.unknown(p) for p, _ in one.answers):
                note(f"{me.name}: {count(strange, 'answer')} with terms outside the vocabulary.")
            rows.append(
                {
                    "person": me.name,
                    "read": len(one.answers),
                    "answers": len(me.assistant.answers),
                    "preferences": len(now.preferences),
                    "limits": len(now.limits),
                }
            )
    print_rows(rows, output_format)


def _people(path: Path, name: str | None) -> list[Person]:
    people = read_answers(path)
    if not people[0].name:
        return [replace(people[0], name=name or "me")]
    chosen = [one for one in people if name is None or one.name.casefold() == name.casefold()]
    if not chosen:
        with at(path):
            raise LeewayError(f"the person column has no {quoted(name)}; leave out --person")
    return chosen
