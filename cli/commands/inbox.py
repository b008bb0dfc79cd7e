"""`leeway inbox`."""

from pathlib import Path

import click

from ...assistant.explaining.beliefs import Belief
from ...assistant.inbox import Question
from ...assistant.storage.wording import review_words
from ...common.words import count
from ...policies import ANSWERS, Vocabulary
from ...policies.wording import policy_words
from ..options import db_option, format_option, person_option
from ..output import note, print_rows
from ..person import existing_person

COLUMNS = ("id", "kind", "policies", "what")


@click.command()
@click.option(
    "--answer",
    type=(str, click.Choice(ANSWERS, case_sensitive=False)),
    metavar="ID ANSWER",
    help="Answer yes, maybe or no to a question, for all the services that ask it.",
)
@click.option("--adopt", metavar="ID", help="Make a suggested rule your own.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="The most questions to list.",
)
@format_option
@person_option
@db_option
def command(
    answer: tuple[str, str] | None,
    adopt: str | None,
    limit: int,
    output_format: str,
    person: str,
    db: Path | None,
) -> None:
    """List what waits for you, suggested rules first, or settle some of it."""
    if answer and adopt is not None:
        raise click.UsageError("give --answer or --adopt, not both")
    me = existing_person(db, person)
    vocabulary = me.assistant.vocabulary
    if answer:
        note(review_words(me.answer_inbox(*answer), vocabulary))
    elif adopt is not None:
        note(review_words(me.adopt(adopt), vocabulary))
    else:
        questions = me.inbox()
        rows = [_rule_row(belief, vocabulary) for belief in me.suggestions()]
        rows += [_question_row(question, vocabulary) for question in questions[:limit]]
        print_rows(rows, output_format, COLUMNS)
        waiting = sum(len(question.policies) for question in questions)
        policies = count(waiting, "policy waits", "policies wait")
        note(f"{policies} for you, as {count(len(questions), 'question')}.")


def _rule_row(belief: Belief, vocabulary: Vocabulary) -> dict[str, object]:
    what = belief.words
    if belief.harshest:
        what += f" At worst it accepts a service that {policy_words(belief.harshest, vocabulary)}."
    return {"id": belief.id, "kind": "rule", "policies": belief.settles, "what": what}


def _question_row(question: Question, vocabulary: Vocabulary) -> dict[str, object]:
    who, others = question.policies[0].service or "A service", len(question.policies) - 1
    if others:
        who += f", like {count(others, 'other')},"
    what = f"{who} {policy_words(question.terms, vocabulary)}."
    return {"id": question.id, "kind": "question", "policies": others + 1, "what": what}
