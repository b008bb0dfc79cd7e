"""A prose policy once it is read: its text, its statements and the choices that it offers."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ...common.errors import LeewayError
from ..declaration import Declaration
from ..policy import days_from_plain, days_to_plain
from .choices import SAFE_SCHEMES, Choice, find_choices
from .document import Document
from .refusals import check_text, no_practice_found
from .sentences import Sentence, split_sentences
from .statement import Statement
from .statements import read_statements


@dataclass(frozen=True)
class PolicyText:
    """It is kept in a declaration's `text` and `facts`, so a newer reader never changes it."""

    text: str
    statements: tuple[Statement, ...]
    choices: tuple[Choice, ...] = ()

    @classmethod
    def read(cls, document: Document) -> Self:
        check_text(document.text)
        statements = read_statements(document.text)
        if not any(is_practice(statement) for statement in statements):
            raise no_practice_found()
        choices = find_choices(document, split_sentences(document.text))
        return cls(document.text, tuple(statements), tuple(choices))

    @classmethod
    def of(cls, declaration: Declaration) -> Self:
        facts = declaration.facts
        statements = tuple(map(statement_from_dict, facts["statements"]))
        choices = tuple(
            Choice(kind, start, end, tuple(links), tuple(topics))
            for kind, start, end, links, topics in facts["choices"]
        )
        if not all(url.lower().startswith(SAFE_SCHEMES) for one in choices for url in one.links):
            raise LeewayError("a link is no web or e-mail address")  # as in an altered export
        return cls(declaration.text, statements, choices)

    def facts(self) -> dict[str, Any]:
        return {
            "statements": [statement_to_dict(statement) for statement in self.statements],
            "choices": [
                [kind, start, end, list(links), list(topics)]
                for kind, start, end, links, topics in self.choices
            ],
        }

    @cached_property
    def sentences(self) -> list[Sentence]:
        return split_sentences(self.text)

    @cached_property
    def version(self) -> str:
        """The same for two texts that differ only in layout."""
        return digest(bare_words(self.text))


def interpretation_id(declaration: Declaration) -> str:
    """It changes with the text, and with anything that is read or corrected in it."""
    return digest(json.dumps([declaration.text, declaration.facts], sort_keys=True))


def same_words(one: Declaration, other: Declaration) -> bool:
    """Whether both are prose, and differ at most in layout and in how they were read."""
    return one.is_prose and other.is_prose and bare_words(one.text) == bare_words(other.text)


def is_practice(statement: Statement) -> bool:
    return not statement.denied and bool(
        statement.purposes or statement.data or statement.third_party
    )


def bare_words(text: str) -> str:
    """Only the letters and digits, without case, spacing, punctuation or the numbers of lists."""
    unnumbered = re.sub(r"(?m)^[ #-]*+\(?(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+|[a-z][.)]) ", "", text)
    return re.sub(r"(?!(?<=\d)\.\d)[\W_]", "", unnumbered.casefold())


def digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:24]


def statement_to_dict(statement: Statement) -> dict[str, Any]:
    return {
        "start": statement.start,
        "end": statement.end,
        "purposes": sorted(statement.purposes),
        "data": sorted(statement.data),
        "third_party": statement.third_party,
        "retention_days": days_to_plain(statement.retention_days),
        "denied": statement.denied,
        "confidence": round(statement.confidence, 3),
    }


def statement_from_dict(plain: Mapping[str, Any]) -> Statement:
    values = {
        "purposes": frozenset(plain["purposes"]),
        "data": frozenset(plain["data"]),
        "retention_days": days_from_plain(plain["retention_days"]),
    }
    return Statement(**{**plain, **values})
