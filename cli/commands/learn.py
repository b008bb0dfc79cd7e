"""`leeway learn`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...assistant.settings import Settings
from ...assistant.store import StoredAssistant
from ...assistant.wording import review_words
from ...common.database import Database
from ...common.errors import LeewayError, at, quoted
from ...common.words import count, listing
from ...datasets.answers import Answers, Person, read_answers
from ...models import CAUTIONS, MODELS, Population
from ...policies import Vocabulary
from ...policies.stated import Stated, read_stated
from ...policies.wording import preference_words
from ..options import FILE, db_option, format_option
from ..output import note, print_rows, progress

MANY = 100  # people


@click.command()
@click.argument("answers", required=False, type=FILE)
@click.option("--person", help="Whose answers these are; of a table of several, whose to take.")
@click.option("--preferences", type=FILE, help="A file of preferences and hard limits to add.")
@click.option("--replace", "afresh", is_flag=True, help="Keep only those of --preferences.")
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
    afresh: bool,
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
    if afresh and not preferences:
        raise click.UsageError("--replace needs --preferences")
    people = _people(answers, person) if answers else [Person(person or "me")]
    database, rows = Database(db), []
    with database.transaction():
        for one in progress(people, len(people), "Learning") if people[MANY:] else people:
            me = StoredAssistant(database, one.name)
            now = replace(me.settings, **settings)
            with at(preferences):
                stated.require(now.words)
            if afresh:
                now = replace(now, preferences=(), limits=())
            for old in (gone := stated.supersedes(now.preferences)):
                if old not in stated.preferences:
                    note(f"{me.name}: no longer a preference: {preference_words(old, now.words)}")
            now = now.stating([*one.preferences, *stated.preferences, *stated.limits], gone)
            _learn(me, one.answers, now)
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


def _learn(me: StoredAssistant, answers: Answers, settings: Settings) -> None:
    words = settings.words
    table = [(words.in_terms(policy), answer) for policy, answer in answers]
    if any(review := me.learn_many(news := me.answers.news(table), **vars(settings))):
        note(f"{me.name}: {review_words(review)}")
    if old := len(table) - len(news):
        note(f"{me.name}: {count(old, 'answer')} learned before; any change since then stands.")
    if strange := [policy for policy, _ in table if words.unknown(policy)]:
        terms = {t for p in strange for t in (p.purpose, *(p.data or ())) if not words.is_clear(t)}
        such = f", such as {listing(sorted(terms)[:3])}" if terms else ""
        note(f"{me.name}: {count(len(strange), 'answer')} with terms outside the vocabulary{such}.")


def _people(path: Path, name: str | None) -> list[Person]:
    people = read_answers(path)
    if not people[0].name:
        return [replace(people[0], name=name or "me")]
    chosen = [one for one in people if name is None or one.name.casefold() == name.casefold()]
    if not chosen:
        with at(path):
            raise LeewayError(f"the person column has no {quoted(name)}; leave out --person")
    return chosen
