"""A policy: what one service wants to do with which data."""

import json
import math
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real
from operator import attrgetter
from typing import Any, Literal, Self

from ..common.errors import LeewayError, quoted
from ..common.words import slug, tidy
from .details import NO_DETAILS, Details

Answer = Literal["yes", "maybe", "no"]
ANSWERS: tuple[Answer, ...] = ("yes", "maybe", "no")
LEVELS = (1, 2, 3, 4, 5)  # 1 is raw readings, 5 one value a day
FOREVER = "forever"  # math.inf in files, since JSON has no infinity
NO_PURPOSE = "not_stated"
MAX_DATA_TYPES = 500  # in one policy
MAX_FACTS = 50
MAX_NAME = 500
MAX_TEXT = 4 * MAX_NAME  # before its spaces and accents are tidied
EVERY_SERVICE = "*"  # the `service_id` of a question that is asked for all services at once
_TERMS = attrgetter(
    "purpose",
    "data",
    "retention_days",
    "third_party",
    "level",
    "reward",
    "source_id",
    "unconfirmed",
)


@dataclass(frozen=True, slots=True, eq=False)
class Policy:
    """None means "not stated"; a retention of `math.inf` means "for ever".

    Equality ignores the letter case of `service`, and also `service_id` and `details`.
    """

    service: str = ""
    purpose: str = NO_PURPOSE
    data: Set[str] | None = None
    retention_days: float | None = None
    third_party: bool | None = None
    context: Mapping[str, str] = field(default_factory=dict)
    level: int = 1
    reward: float = 0.0  # money per day
    source_id: str | None = None  # the publisher's own id for the service
    service_id: str | None = None  # the id that a reader gives it: `tcf:755`, or a site's domain
    unconfirmed: bool = False  # read from prose, and not yet confirmed by the person
    details: Details = NO_DETAILS

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "service", tidy(as_text("service", self.service)))
        put(self, "purpose", slug(as_text("purpose", self.purpose)) or NO_PURPOSE)
        put(self, "data", as_terms(self.data) or None)
        put(self, "third_party", as_flag("third_party", self.third_party))
        put(self, "level", as_level(self.level))
        put(self, "reward", as_amount("reward", self.reward))
        if self.reward == math.inf:
            raise LeewayError("reward must be a finite amount per day")
        if self.retention_days is not None:
            put(self, "retention_days", as_amount("retention_days", self.retention_days))
        if self.source_id is not None:
            if isinstance(self.source_id, float) and math.isnan(self.source_id):
                raise LeewayError("source_id is NaN; give None for a blank")
            put(self, "source_id", str(self.source_id))
        put(self, "context", as_facts(self.context))
        if self.service_id is not None:
            put(self, "service_id", as_text("service_id", self.service_id).casefold() or None)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Policy)
            and _TERMS(self) == _TERMS(other)
            and (self.service.casefold(), self.context) == (other.service.casefold(), other.context)
        )

    def __hash__(self) -> int:
        return hash((self.service.casefold(), _TERMS(self)))

    @property
    def service_key(self) -> str:
        return service_key(self.service, self.source_id, self.service_id)

    def anonymous(self) -> "Policy":
        """The same terms from no service in particular, with nothing beside them."""
        terms = self.purpose, self.data, self.retention_days, self.third_party
        return Policy("", *terms, self.context, self.level, self.reward)

    def has_terms_of(self, other: "Policy") -> bool:
        """Whether the two ask for the same, whichever services ask."""
        return self.data == other.data and self.anonymous() == other.anonymous()

    def as_declared(self) -> Self:
        """Without the mark `unconfirmed`, which is no part of what the service says."""
        return replace(self, unconfirmed=False) if self.unconfirmed else self

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as Leeway's own JSON files hold it. Rare fields are left out if unset."""
        plain: dict[str, Any] = {
            "service": self.service,
            "purpose": self.purpose,
            "data": sorted(self.data) if self.data else None,
            "retention_days": days_to_plain(self.retention_days),
            "third_party": self.third_party,
            "context": dict(sorted(self.context.items())),
            "level": self.level,
            "reward": self.reward,
            "source_id": self.source_id,
        }
        if self.service_id:
            plain["service_id"] = self.service_id
        if self.unconfirmed:
            plain["unconfirmed"] = True
        if self.details is not NO_DETAILS and (details := self.details.to_dict()):
            plain["details"] = details
        return plain

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`."""
        values = {**plain, "retention_days": days_from_plain(plain["retention_days"])}
        if "details" in plain:
            values["details"] = Details.from_dict(plain["details"])
        return cls(**values)


def pack(policy: Policy) -> str:
    """A policy as text, for a database's column or a form's hidden field."""
    return json.dumps(policy.to_dict())


def unpack(text: str) -> Policy:
    return Policy.from_dict(json.loads(text))


def service_key(name: str, source_id: str | None = None, service_id: str | None = None) -> str:
    """The id that a reader gave a service or, without one, an id made from its name."""
    if service_id:
        return service_id
    key = f"name:{name.casefold().replace('#', '##')}"
    return f"{key} #{source_id}" if source_id else key


def within_limits(policy: Policy, name: str = "the policy") -> Policy:
    """Every policy from a file, a form or a request passes through here."""
    data, facts = policy.data or (), policy.context
    if len(data) > MAX_DATA_TYPES:
        raise LeewayError(f"{name} lists more than {MAX_DATA_TYPES} data types")
    if len(facts) > MAX_FACTS:
        raise LeewayError(f"{name} has more than {MAX_FACTS} facts in its context")
    ids = (policy.source_id or "", policy.service_id or "")
    names = (policy.service, policy.purpose, *ids, *facts, *facts.values())
    if max(map(len, names)) > MAX_NAME or _longest_term(data) > MAX_NAME:
        raise LeewayError(f"{name} has a name of more than {MAX_NAME} characters")
    return policy


@lru_cache(maxsize=1024)  # the policies of a vendor list share their sets of data
def _longest_term(data: Iterable[str]) -> int:
    return max(map(len, data), default=0)


def days_to_plain(days: float | None) -> float | str | None:
    if days == math.inf:
        return FOREVER
    return days if days is None or days % 1 else int(days)


def days_from_plain(plain: Any) -> float | None:
    return math.inf if plain == FOREVER else plain


def as_answer(value: object) -> Answer:
    for answer in ANSWERS:
        if answer == str(value).strip().casefold():
            return answer
    raise LeewayError(f"an answer is yes, maybe or no, not {quoted(value)}")


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise LeewayError(f"{name} must be text, not {quoted(value)}")
    if len(value) > MAX_TEXT:
        raise LeewayError(f"{name} has more than {MAX_NAME} characters")
    return value


def as_terms(data: Iterable[str] | None) -> frozenset[str]:
    try:
        return _terms(frozenset([data] if isinstance(data, str) else () if data is None else data))
    except TypeError:
        raise LeewayError(f"data must be a set of terms, not {quoted(data)}") from None


@lru_cache(maxsize=65536)  # policies with the same data share one set
def _terms(names: frozenset[str]) -> frozenset[str]:
    return frozenset(filter(None, (slug(as_text("a data type", name)) for name in names)))


def as_facts(context: Any) -> dict[str, str]:
    try:
        facts = (context or {}).items()
    except (AttributeError, TypeError):
        raise LeewayError(f"context must map facts to values, not {quoted(context)}") from None
    return {
        slug(as_text("a fact", str(name))): slug(as_text("a fact", str(value)))
        for name, value in facts
    }


def as_flag(name: str, value: object) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    if not (isinstance(value, Hashable) and value in {0, 1}):
        raise LeewayError(f"{name} must be True, False or None, not {quoted(value)}")
    return bool(value)


def as_amount(name: str, value: Any) -> float:
    # NumPy's durations pass for whole numbers, whatever their unit.
    is_number = type(value) in (float, int) or (
        isinstance(value, Real) and type(value).__name__ != "timedelta64"
    )
    if not (is_number and float(value) >= 0):
        raise LeewayError(f"{name} must be a number from 0 up, not {quoted(value)}")
    return float(value)


def as_level(value: Any) -> int:
    if value not in LEVELS:
        raise LeewayError(f"level must be 1, 2, 3, 4 or 5, not {quoted(value)}")
    return int(value)
