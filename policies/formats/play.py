"""Google Play data safety exports: the whole questionnaire, with `true` on the chosen rows."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...common.errors import LeewayError, quoted
from ...common.tables import Header, find_header, parse_flag, read_rows
from ..policy import NO_PURPOSE, Policy
from .base import Source, mapping, merged

NAME = "Google Play data safety export"
KIND = "play"
COLUMNS = [f"{name}_id_(machine_readable)" for name in ("question", "response")] + [
    "response_value"
]
COLLECTS = "PSL_DATA_COLLECTION_COLLECTS_PERSONAL_DATA"
DELETION = "PSL_SUPPORT_DATA_DELETION_BY_USER"
HANDLING, EPHEMERAL = "PSL_DATA_USAGE_COLLECTION_AND_SHARING", "PSL_DATA_USAGE_EPHEMERAL"
COLLECTED, SHARED = "PSL_DATA_USAGE_ONLY_COLLECTED", "PSL_DATA_USAGE_ONLY_SHARED"
KEPT_FOR, SHARED_FOR = "DATA_USAGE_COLLECTION_PURPOSE", "DATA_USAGE_SHARING_PURPOSE"
USAGE = {HANDLING, EPHEMERAL, KEPT_FOR, SHARED_FOR, "DATA_USAGE_USER_CONTROL"}
AUTO_DELETED_DAYS = 90

Chosen = defaultdict[str, list[str]]  # the responses chosen for each question


def recognises(source: Source) -> bool:
    return not source.is_json and bool(
        re.search(r"(?i)PSL_DATA_(COLLECTION|TYPES|USAGE)_", source.text[:20_000])
    )


def read(source: Source) -> Iterator[Policy]:
    types: defaultdict[str, Chosen] = defaultdict(lambda: defaultdict(list))
    deletion, collects, policies = set(), set(), []
    for line, question, response, value in _answers(source.text):
        if not question.startswith((COLLECTS, DELETION, "PSL_DATA_TYPES", "PSL_DATA_USAGE")):
            continue
        try:
            chosen = parse_flag(value)
        except LeewayError:
            source.note(f"Line {line}", f"{quoted(value)} is neither true nor false")
            policies.append(Policy())
            continue
        if question == COLLECTS:
            collects.add(chosen)
        elif chosen and question == DELETION:
            deletion.add(response)
        elif chosen and question.startswith("PSL_DATA_TYPES"):
            types.setdefault(response, defaultdict(list))
        elif chosen:
            kind, _, topic = question.partition(":")[2].partition(":")
            types[kind][topic].append(response)
    days = AUTO_DELETED_DAYS if deletion == {"DATA_DELETION_NO_AUTO_DELETED"} else None
    for kind, usage in types.items():
        policies += _policies(source, kind, usage, days)
    if not types and collects != {False}:
        source.note("The form", "it lists no data, but does not say that none is collected")
        policies.append(Policy())
    return merged(policies)


def _policies(source: Source, kind: str, usage: Chosen, days: float | None) -> Iterator[Policy]:
    def terms(tree: str, name: str) -> tuple[str, ...]:
        known = mapping("play", tree).get(name.casefold())
        return known or (source.unknown(kind, tree, name.removeprefix("PSL_")),)

    data, handling = set(terms("data", kind)), set(usage[HANDLING])
    kept_for, shared_for = usage[KEPT_FOR], usage[SHARED_FOR]
    own_days = 0 if usage[EPHEMERAL] else days  # "ephemeral" does not bind those it is shared with
    own_passing = False if handling and handling <= {COLLECTED, SHARED} else None
    uses = dict.fromkeys(kept_for, (own_days, own_passing)) | dict.fromkeys(
        shared_for, (days, True)
    )
    for name, (kept, passed_on) in uses.items():
        for purpose in terms("purposes", name):
            yield Policy("", purpose, data, kept, passed_on)
    unexplained = SHARED in handling and not shared_for
    if unexplained or not uses or (COLLECTED in handling and not kept_for) or usage.keys() - USAGE:
        source.note(kind, "the form does not say all that it is used for")
        yield Policy("", NO_PURPOSE, data, days, unexplained or None)


def _answers(text: str) -> Iterator[tuple[int, str, str, str]]:
    """The line, question, response and value of each row that has a value."""
    header = find_header(text, set(COLUMNS).issubset)
    if header is None:  # missing or translated: the columns stand in their usual order
        first = find_header(text, lambda row: len(row) > 2 and row[0].startswith("psl_"))
        if first is None:
            raise LeewayError("no header row with Question ID, Response ID and Response value")
        header = Header(first.separator, first.line - 1, [*COLUMNS, "requirement", "label"])
    for line, row in read_rows(text, header):
        question, response, value = (row[column] for column in COLUMNS)
        if value:
            yield line, question.upper(), response.upper(), value
