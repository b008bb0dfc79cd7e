"""What the readers share: the file being read, and the tables of each format's terms."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, get_args

from ...common.documents import is_json, load_json, load_yaml, load_yaml_all
from ...common.errors import LeewayError, quoted
from ...common.files import is_pdf
from ...common.grid import text_of
from ...common.spreadsheets import is_workbook
from ...common.words import slug
from ..details import LegalBasis
from ..policy import Policy
from ..prose.web_page import html_text, is_web_page
from ..retention import parse_retention
from ..vocabulary import Vocabulary

MAPPINGS = Path(__file__).parents[1] / "data" / "mappings"
VAGUE = {"purposes": "other_purposes", "data": "other_data"}
MAX_NAME = 60  # a longer term is prose
MAX_POLICIES = 500_000
MAX_LINK = 500
SIGNATURES = {  # how a file that is not text starts
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)": "a picture",
    rb"PK\x03\x04.*?word/": "a Word document",
    rb"PK\x03\x04.*?AndroidManifest": "an Android app",
    rb"PK\x03\x04|\x1f\x8b|\xfd7zXZ|7z\xbc\xaf": "a compressed archive",
    rb"SQLite format 3": "a database",
    rb"\{\\rtf": "a rich text document",
}


class UnknownFormatError(LeewayError):
    """The file is not a policy file at all."""


@dataclass
class Source:
    """A file's content, parsed at most once, and the notes that its reader leaves."""

    content: bytes
    service: str = ""  # the name that the user gave, or that a reader finds for the whole file
    address: str = ""  # where a web page was found, if the caller knows
    notes: list[str] = field(default_factory=list)
    # A reader sets these three where it has them; `Declaration` explains them.
    version: tuple[int, ...] = ()
    prose: str = ""
    facts: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        """A workbook's is its sheet as CSV. A PDF and other binary files have none here."""
        if is_workbook(self.content):
            return text_of(self.content)
        try:
            return (
                "" if is_pdf(self.content) or binary_kind(self.content) else text_of(self.content)
            )
        except LeewayError:
            return ""

    @cached_property
    def is_web_page(self) -> bool:
        return is_web_page(self.text)

    @cached_property
    def visible_text(self) -> str:
        """The words of a web page, or the text of any other file."""
        return html_text(self.text) if self.is_web_page else self.text

    @cached_property
    def is_json(self) -> bool:
        return is_json(self.text)

    @cached_property
    def documents(self) -> list[Any]:
        """The JSON value, or the YAML documents."""
        return [load_json(self.text)] if self.is_json else load_yaml_all(self.text, as_text=True)

    def note(self, place: str, remark: str) -> None:
        self.notes.append(f"{place}: {remark}.")

    def unknown(self, place: str, tree: str, name: str) -> str:
        """The term for a name that the format does not define. No vocabulary of ours has it."""
        self.note(
            place, f"{quoted(name)} is not a known {'data type' if tree == 'data' else 'purpose'}"
        )
        term = slug(re.sub(r"(?<=[a-z])(?=[A-Z])|\W", " ", name))
        if not 0 < len(term) <= MAX_NAME:
            return VAGUE[tree]
        return f"unlisted_{term}" if term in getattr(Vocabulary.built_in(), tree) else term

    def retention(self, place: str, text: str) -> float | None:
        """Days, or "not stated" for words that cannot be understood."""
        try:
            return parse_retention(text)
        except LeewayError:
            self.note(place, f"the retention {quoted(text)} was not understood")
            return None


def binary_kind(content: bytes) -> str | None:
    """What a file is, if its first bytes tell."""
    start = content[:100_000]
    return next((kind for sign, kind in SIGNATURES.items() if re.match(sign, start, re.S)), None)


@cache
def mapping(format: str, table: str) -> Mapping[str, tuple[str, ...]]:
    """From a format's terms, in lower case, to ours. The file lists theirs under each of ours."""
    terms: dict[str, tuple[str, ...]] = {}
    for ours, names in _tables(format)[table].items():
        for theirs in str(names).casefold().split():
            terms[theirs] = (*terms.get(theirs, ()), ours)
    return terms


@cache
def _tables(format: str) -> Any:
    return load_yaml((MAPPINGS / f"{format}.yaml").read_text(encoding="utf-8"))


def legal_basis(format: str, name: str) -> LegalBasis | None:
    ours = mapping(format, "legal_basis").get(name.casefold(), ())
    return next((basis for basis in get_args(LegalBasis) if basis in ours), None)


def check_count(policies: int) -> None:
    if policies > MAX_POLICIES:
        raise LeewayError(f"holds more than {MAX_POLICIES:,} policies; split the file")


def merged(policies: Iterable[Policy]) -> Iterator[Policy]:
    """Join the policies that differ only in their data. Data that is not stated stays apart."""
    groups: dict[tuple[Policy, bool], set[str]] = {}
    for policy in policies:
        key = replace(policy, data=None), policy.data is None
        groups.setdefault(key, set()).update(policy.data or ())
    return (replace(policy, data=data) for (policy, _), data in groups.items())


def as_list(value: Any) -> list[Any]:
    """Files often hold one value, or none, where a list belongs."""
    return value if isinstance(value, list) else [] if value is None else [value]


def as_object(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}


def as_link(value: Any) -> str | None:
    """A web address that is safe to show as a link."""
    text = as_name(value)
    return text if len(text) <= MAX_LINK and re.fullmatch(r"(?i)https?://[!-~]+", text) else None


def as_name(value: Any) -> str:
    """The text of a plain value. Anything else is blank."""
    if type(value) is int:
        return str(value)
    if isinstance(value, (int, float)):
        return str(value).removesuffix(".0")
    return " ".join(value.split()) if isinstance(value, str) else ""
