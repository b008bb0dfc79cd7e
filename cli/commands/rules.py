"""`leeway rules`."""

from pathlib import Path

import click

from ...assistant.deciding.judge import MIN_ANSWERS
from ...assistant.explaining.beliefs import Belief
from ...assistant.explaining.phrases import request_words
from ...assistant.settings import rule_id
from ...assistant.storage.store import StoredAssistant
from ...assistant.storage.wording import review_words
from ...policies import Preference
from ...policies.wording import rule_words
from ..options import db_option, format_option, person_option
from ..output import note, print_rows
from ..person import existing_person

COLUMNS = ("id", "status", "kind", "answers", "against", "settles", "rule")


@click.command()
@click.option("--adopt", metavar="ID", help="Make a suggested rule your own.")
@click.option("--dismiss", metavar="ID", help="Stop suggesting a rule.")
@click.option("--remove", metavar="ID", help="Remove a rule of your own.")
@click.option("--why", metavar="ID", help="List the answers behind a suggested rule.")
@format_option
@person_option
@db_option
def command(
    adopt: str | None,
    dismiss: str | None,
    remove: str | None,
    why: str | None,
    output_format: str,
    person: str,
    db: Path | None,
) -> None:
    """List your rules and those that your answers suggest, or act on one."""
    if sum(value is not None for value in (adopt, dismiss, remove, why)) > 1:
        raise click.UsageError("give only one of --adopt, --dismiss, --remove and --why")
    me = existing_person(db, person)
    vocabulary = me.assistant.vocabulary
    if adopt is not None:
        note(review_words(me.adopt(adopt), vocabulary))
    elif dismiss is not None:
        me.dismiss(dismiss)
        note("Dismissed. No verdict has changed.")
    elif remove is not None:
        note(review_words(me.state([], remove=[me.settings.rule(remove)]), vocabulary))
    elif why is not None:
        belief = me.belief(why)
        answers = [
            {"id": one.id, "answer": one.answer, "request": request_words(one.policy, vocabulary)}
            for one in (*belief.supporting, *belief.against)
        ]
        print_rows(answers, output_format)
    else:
        rows = [*_stated_rows(me), *map(_belief_row, me.beliefs())]
        print_rows(rows, output_format, COLUMNS)
        if not rows:
            note(f"No rules yet. Leeway suggests some once you have given {MIN_ANSWERS} answers.")


def _stated_rows(me: StoredAssistant) -> list[dict[str, object]]:
    settings = me.settings
    return [
        dict.fromkeys(COLUMNS)
        | {
            "id": rule_id(rule),
            "status": "yours",
            "kind": "always" if isinstance(rule, Preference) else "never",
            "rule": rule_words(rule, settings.vocabulary_in_use),
        }
        for rule in settings.rules
    ]


def _belief_row(belief: Belief) -> dict[str, object]:
    return {
        "id": belief.id,
        "status": "suggested" if belief.rule else "believed",
        "kind": belief.kind,
        "answers": len(belief.supporting),
        "against": len(belief.against),
        "settles": belief.settles,
        "rule": belief.words,
    }
