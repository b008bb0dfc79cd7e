"""`leeway learn`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...assistant.settings import Settings
from ...assistant.store import StoredAssistant
from ...assistant.wording import review_words
from ...common.database import Database
from ...common.errors import LeewayError, at, quoted
from ...common.words import count
from ...datasets.answers import Answers, Person, read_answers
from ...models import CAUTIONS, MODELS, Population
from ...policies import Preference, Vocabulary
from ...policies.matching import restates
from ...policies.stated import Stated, read_stated
from ...policies.wording import preference_words
from ..options import FILE, db_option, format_option
from ..output import note, print_rows, progress

MANY = 100  # people


@click.command()
@click.argument("answers", required=False, type=FILE)
@click.option("--person", help="Whose answers these are; of a table of several, whose to take.")
@click.option("--again", is_flag=True, help="Repeat answers that were learned before, too.")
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
    again: bool,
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
        for one in progress(people, len(people), "Learning") if len(people) > MANY else people:
            me = StoredAssistant(database, one.name)
            now = replace(me.settings, **settings)
            with at(preferences):
                stated.require(now.words)
            if afresh:
                now = replace(now, preferences=(), limits=())
            else:
                now = now.stating(_beside(one.preferences, now.preferences, now.words))
            kept = _beside(now.preferences, stated.preferences, now.words)
            now = replace(now, preferences=kept).stating([*stated.preferences, *stated.limits])
            _learn(me, one.answers if again else me.answers.news(one.answers), one.answers, now)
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


def _beside(
    weaker: Sequence[Preference], stronger: Sequence[Preference], words: Vocabulary
) -> list[Preference]:
    """The preferences that no stronger one restates."""
    gone = [p for p in weaker if p not in stronger and any(restates(s, p, words) for s in stronger)]
    for wish in gone:
        note(f"Left out, since another takes its place: {preference_words(wish, words)}")
    return [wish for wish in weaker if wish not in gone]


def _learn(me: StoredAssistant, news: Answers, table: Answers, settings: Settings) -> None:
    if any(review := me.learn_many(news, **vars(settings))):
        note(f"{me.name}: {review_words(review)}")
    if old := len(table) - len(news):
        note(f"{me.name}: {count(old, 'answer')} learned before, so not repeated; see --again.")
    if strange := [policy for policy, _ in table if settings.words.unknown(policy)]:
        note(f"{me.name}: {count(len(strange), 'answer')} with terms outside the vocabulary.")
        try:
            for policy in strange:
                settings.words.require(policy.purpose, sorted(policy.data or ()))
        except LeewayError as first:
            note(f"For one, {first}")


def _people(path: Path, name: str | None) -> list[Person]:
    people = read_answers(path)
    if not people[0].name:
        return [replace(people[0], name=name or "me")]
    chosen = [one for one in people if name is None or one.name.casefold() == name.casefold()]
    if not chosen:
        with at(path):
            raise LeewayError(f"the person column has no {quoted(name)}; leave out --person")
    return chosen
