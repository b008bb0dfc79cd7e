"""Learning from files: a table of answers, with rules and other settings beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...datasets.answers import Answers
from ...policies import Preference
from ...policies.preference import Rule
from ..deciding.answers import answered
from ..settings import Settings
from .review import Review
from .store import StoredAssistant


@dataclass(frozen=True)
class Table:
    answers: Answers
    preferences: Sequence[Preference]  # from the table; they give way to stored ones
    rules: Sequence[Rule]  # stated apart from the table; they are added as on any page
    only_these_rules: bool  # drop all other preferences and limits
    again: bool  # also repeat the answers that were learned before
    settings: Mapping[str, Any]  # other fields of `Settings` to replace


def learn_table(me: StoredAssistant, table: Table) -> tuple[Review, int]:
    """What learning did, and how many of the answers were left out as learned before."""

    def change(settings: Settings) -> Settings:
        settings = replace(settings, **table.settings)
        if table.only_these_rules:
            return replace(settings, preferences=(), limits=()).with_rules(table.rules)
        return settings.with_defaults(table.preferences).with_rules(table.rules)

    with me.db.transaction():
        new = table.answers if table.again else me.answers.not_yet_imported(table.answers)
        review = me.change_settings(change, [answered(policy, answer) for policy, answer in new])
    return review, len(table.answers) - len(new)
