"""Google Play data safety exports: the whole questionnaire, with `true` on the chosen rows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ...common.errors import LeewayError, quoted
from ...common.tables import Header, find_header, parse_flag, read_rows
from ..details import Details
from ..policy import NO_PURPOSE, Policy
from ..vocabulary import Vocabulary
from ..wording import data_words
from .base import Source, as_link, mapping, merged

NAME = "Google Play data safety export"
KIND = "play"
COLUMNS = [f"{name}_id_(machine_readable)" for name in ("question", "response")] + [
    "response_value"
]
COLLECTS = "PSL_DATA_COLLECTION_COLLECTS_PERSONAL_DATA"
ENCRYPTED = "PSL_DATA_COLLECTION_ENCRYPTED_IN_TRANSIT"
DELETION = "PSL_SUPPORT_DATA_DELETION_BY_USER"
DELETION_LINKS = ("PSL_DATA_DELETION_URL", "PSL_ACCOUNT_DELETION_URL")
QUESTIONS = (COLLECTS, ENCRYPTED, DELETION, "PSL_DATA_TYPES", "PSL_DATA_USAGE")
AUTO_DELETED_DAYS = 90

NOT_ENCRYPTED = "It does not encrypt data on its way."
DELETES = "You can ask it to delete your data."
NEVER_DELETES = "It offers no way to ask it to delete your data."
NOT_SHARED = (
    "It says that it does not share this, but Google does not count it as sharing when you agree "
    "to a transfer, start one yourself, or the law asks for one."
)


@dataclass
class Usage:
    """What a developer answers about one data type. Purposes are the form's ids."""

    collected: bool = False
    shared: bool = False
    collected_for: list[str] = field(default_factory=list)
    shared_for: list[str] = field(default_factory=list)
    ephemeral: bool = False
    optional: bool = False
    incomplete: bool = False  # it has answers that we do not know, or lacks some

    def answer(self, question: str, response: str) -> None:
        if question == "DATA_USAGE_COLLECTION_PURPOSE":
            self.collected_for.append(response)
        elif question == "DATA_USAGE_SHARING_PURPOSE":
            self.shared_for.append(response)
        elif question == "PSL_DATA_USAGE_EPHEMERAL":
            self.ephemeral = True
        elif question == "DATA_USAGE_USER_CONTROL":
            self.optional = response.endswith("_OPTIONAL")
        elif response == "PSL_DATA_USAGE_ONLY_COLLECTED":
            self.collected = True
        elif response == "PSL_DATA_USAGE_ONLY_SHARED":
            self.shared = True
        else:
            self.incomplete = True


@dataclass
class Form:
    """An app's data safety answers, whether from the export or from its store page."""

    types: defaultdict[str, Usage] = field(default_factory=lambda: defaultdict(Usage))
    auto_deleted: bool = False
    remarks: list[str] = field(default_factory=list)  # on the app as a whole
    link: str | None = None
    incomplete: bool = False  # it may collect data that it does not list


def recognises(source: Source) -> bool:
    return not source.is_json and bool(
        re.search(r"(?i)PSL_DATA_(COLLECTION|TYPES|USAGE)_", source.text[:20_000])
    )


def read(source: Source) -> Iterator[Policy]:
    form, deletion, collects = Form(), set(), set()
    for line, question, response, value in _answers(source.text):
        if question in DELETION_LINKS:
            form.link = as_link(value) or form.link
        if not question.startswith(QUESTIONS):
            continue
        try:
            chosen = parse_flag(value)
        except LeewayError:
            source.note(f"Line {line}", f"{quoted(value)} is neither true nor false")
            form.incomplete = True
            continue
        if question == COLLECTS:
            collects.add(chosen)
        elif question == ENCRYPTED:
            form.remarks += [] if chosen else [NOT_ENCRYPTED]
        elif chosen and question == DELETION:
            deletion.add(response)
        elif chosen and question.startswith("PSL_DATA_TYPES"):
            form.types.setdefault(response, Usage())
        elif chosen:
            kind, _, topic = question.partition(":")[2].partition(":")
            form.types[kind].answer(topic, response)
    form.auto_deleted = deletion == {"DATA_DELETION_NO_AUTO_DELETED"}
    if deletion:
        form.remarks.append(DELETES if "DATA_DELETION_YES" in deletion else NEVER_DELETES)
    if not form.types and collects != {False}:
        source.note("The form", "it lists no data, but does not say that none is collected")
        form.incomplete = True
    for kind, usage in form.types.items():
        if lacks_purposes(usage):
            source.note(kind, "the form does not say all that it is used for")
    return form_policies(source, form)


def form_policies(source: Source, form: Form) -> Iterator[Policy]:
    data = {kind: _terms(source, "data", kind) for kind in form.types}
    days = AUTO_DELETED_DAYS if form.auto_deleted else None
    policies = [Policy()] if form.incomplete else []
    for kind, usage in form.types.items():
        policies += _policies(source, data[kind], usage, days)
    optional = _optional(data, form.types)
    for policy in merged(policies):
        remarks = list(form.remarks)
        if policy.data and not policy.third_party:
            remarks.append(NOT_SHARED)
        if avoidable := optional.intersection(policy.data or ()):
            words = data_words(avoidable, Vocabulary.built_in())
            remarks.append(f"You can use the app without giving it {words}.")
        yield replace(policy, details=Details(remarks=tuple(remarks), link=form.link))


def _policies(source: Source, data: set[str], usage: Usage, days: float | None) -> Iterator[Policy]:
    """The app's own times do not bind those who get the data, and "not shared" is no promise."""
    own_days = 0 if usage.ephemeral else days
    for name in dict.fromkeys(usage.collected_for + usage.shared_for):
        for purpose in sorted(_terms(source, "purposes", name)):
            if name in usage.shared_for:
                yield Policy("", purpose, data, None, True)
            else:
                yield Policy("", purpose, data, own_days, None)
    if usage.shared and not usage.shared_for:
        yield Policy("", NO_PURPOSE, data, None, True)
    elif lacks_purposes(usage):
        yield Policy("", NO_PURPOSE, data, days, None)


def lacks_purposes(usage: Usage) -> bool:
    return (
        usage.incomplete
        or (usage.shared and not usage.shared_for)
        or (usage.collected and not usage.collected_for)
        or not (usage.collected_for or usage.shared_for)
    )


def _optional(data: Mapping[str, set[str]], types: Mapping[str, Usage]) -> set[str]:
    """The terms that only optional types map to."""
    required = {term for kind in types if not types[kind].optional for term in data[kind]}
    return set().union(*data.values()) - required


def _terms(source: Source, tree: str, name: str) -> set[str]:
    known = mapping("play", tree).get(name.casefold())
    return set(known or [source.unknown("Data safety", tree, name.removeprefix("PSL_"))])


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
