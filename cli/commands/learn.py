"""`leeway learn`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ...assistant.storage.review import Review
from ...assistant.storage.store import StoredAssistant
from ...assistant.storage.tables import Table, learn_table
from ...assistant.storage.wording import review_words
from ...assistant.wording import answer_words
from ...common.database import Database
from ...common.errors import LeewayError, at, quoted
from ...common.words import count
from ...datasets.answers import Answers, Person, read_long_table
from ...models import CAUTIONS, MODELS, Population
from ...policies import Vocabulary
from ...policies.stated import Stated, read_stated
from ...policies.wording import rule_words
from ..options import FILE, db_option, format_option
from ..output import note, print_rows, progress

MANY = 100  # A table of more people than this gets a progress bar.


@click.command()
@click.argument("answers", required=False, type=FILE)
@click.option("--person", help="Whose answers these are; of a table of several, whose to take.")
@click.option("--again", is_flag=True, help="Repeat answers that were learned before, too.")
@click.option("--preferences", type=FILE, help="A file of preferences and hard limits to add.")
@click.option("--replace", "afresh", is_flag=True, help="Keep only those of --preferences.")
@click.option(
    "--withdraw", is_flag=True, help="Forget the noes and maybes that block --preferences."
)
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
    withdraw: bool,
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
    each = progress(people, len(people), "Learning") if len(people) > MANY else people
    with database.transaction():
        for one in each:
            me = StoredAssistant(database, one.name)
            with at(preferences):
                stated.require(replace(me.settings, **settings).vocabulary_in_use)
            table = Table(one.answers, one.preferences, stated.rules, afresh, again, settings)
            review, repeated = learn_table(me, table)
            _report(me, review, repeated, one.answers)
            if withdraw and (blocking := me.blocking(stated.preferences)):
                me.forget(*(answer.id for answer in blocking))
                note(f"{me.name}: withdrew {count(len(blocking), 'answer')}.")
            now = me.settings
            for preference in one.preferences:
                if preference not in now.preferences:
                    left_out = rule_words(preference, now.vocabulary_in_use)
                    note(f"Left out, since another takes its place: {left_out}")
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


def _report(me: StoredAssistant, review: Review, repeated: int, table: Answers) -> None:
    vocabulary = me.assistant.vocabulary
    if review:
        note(f"{me.name}: {review_words(review, vocabulary)}")
    for answer in review.blocking:
        note(f"Stands in its way: {answer_words(answer, vocabulary)}. See --withdraw.")
    if repeated:
        note(
            f"{me.name}: {count(repeated, 'answer')} learned before, so not repeated; see --again."
        )
    if unknown := [policy for policy, _ in table if vocabulary.unknown(policy)]:
        note(f"{me.name}: {count(len(unknown), 'answer')} with terms outside the vocabulary.")
        try:
            for policy in unknown:
                vocabulary.require(policy.purpose, sorted(policy.data or ()))
        except LeewayError as first:
            note(f"For one, {first}")


def _people(path: Path, name: str | None) -> list[Person]:
    people, notes = read_long_table(path)
    for remark in notes:
        note(remark)
    if not people[0].name:
        return [replace(people[0], name=name or "me")]
    chosen = [one for one in people if name is None or one.name.casefold() == name.casefold()]
    if not chosen:
        with at(path):
            raise LeewayError(f"the person column has no {quoted(name)}; leave out --person")
    return chosen
