"""What a person says in advance: what is fine, and what never is."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any, Self

from ..common.errors import LeewayError
from ..common.words import slug, tidy
from .policy import as_amount, as_flag, as_level, as_terms, as_text, days_from_plain, days_to_plain

ANY_DATA = "any"  # in files and forms, where a blank must never mean everything


@dataclass(frozen=True, slots=True)
class Preference:
    """Terms that are fine without asking. A term covers all terms below it."""

    purpose: str
    data: Set[str] | None  # None: any data
    retention_days: float | None  # the longest allowed; None or math.inf sets no limit
    third_party: bool  # whether passing the data on is allowed
    service: str | None = None  # None: any service
    level: int | None = None  # the finest level allowed; None: says nothing of readings
    except_data: Set[str] = frozenset()

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "purpose", slug(as_text("purpose", self.purpose)))
        put(self, "data", None if self.data is None else as_terms(self.data))
        put(self, "except_data", as_terms(self.except_data))
        put(self, "third_party", bool(as_flag("third_party", self.third_party)))
        put(self, "service", tidy(as_text("service", self.service or "")) or None)
        if self.retention_days is not None:
            put(self, "retention_days", as_amount("retention_days", self.retention_days))
        if self.level is not None:
            put(self, "level", as_level(self.level))
        if not self.purpose or self.data == frozenset():
            raise LeewayError("a preference needs a purpose and at least one data type")

    @property
    def allows_any_data(self) -> bool:
        return self.data is None and not self.except_data

    def to_dict(self) -> dict[str, Any]:
        plain = {
            "purpose": self.purpose,
            "data": ANY_DATA if self.data is None else sorted(self.data),
            "retention_days": days_to_plain(self.retention_days),
            "third_party": self.third_party,
            "service": self.service,
            "level": self.level,
        }
        return plain | ({"except_data": sorted(self.except_data)} if self.except_data else {})

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        data = None if plain["data"] == ANY_DATA else plain["data"]
        days = days_from_plain(plain["retention_days"])
        return cls(**{**plain, "data": data, "retention_days": days})


@dataclass(frozen=True, slots=True)
class HardLimit:
    """Something that is never fine. With several parts, it forbids their combination."""

    data: str | None = None  # never this data
    purpose: str | None = None  # never for this purpose
    retention_days: float | None = None  # never longer than this
    third_party: bool = False  # never passed on
    service: str | None = None  # never this service, by its name or its id
    except_purposes: Set[str] = frozenset()

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "data", slug(as_text("data", self.data or "")) or None)
        put(self, "purpose", slug(as_text("purpose", self.purpose or "")) or None)
        put(self, "third_party", bool(as_flag("third_party", self.third_party)))
        put(self, "service", tidy(as_text("service", self.service or "")) or None)
        put(self, "except_purposes", as_terms(self.except_purposes))
        if self.retention_days == math.inf:
            raise LeewayError("nothing is longer than for ever; give the longest time that is fine")
        if self.retention_days is not None:
            put(self, "retention_days", as_amount("retention_days", self.retention_days))
        elif not (self.data or self.purpose or self.third_party or self.service):
            raise LeewayError(
                "a hard limit needs data, a purpose, a retention, third parties or a service"
            )

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = {
            "data": self.data,
            "purpose": self.purpose,
            "retention_days": self.retention_days,
            "third_party": self.third_party,
        }
        if self.service:
            plain["service"] = self.service
        if self.except_purposes:
            plain["except_purposes"] = sorted(self.except_purposes)
        return plain

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        return cls(**plain)


Rule = Preference | HardLimit  # shown to the person as "Always" and "Never"
