"""A declaration: one version of what one source says, such as a vendor list or a manifest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .policy import Policy, service_key
from .services import Change, by_service, compare
from .vocabulary import Vocabulary

VENDOR_LIST = "tcf"
PROSE = "prose"


@dataclass(frozen=True)
class Declaration:
    format: str  # in words for a person
    policies: list[Policy]
    notes: tuple[str, ...] = ()  # sentences on odd and skipped entries
    unnamed: bool = False  # the file's stem stands in for a service that nobody has named
    kind: str = "own"  # the reader's KIND. Files of two kinds never replace each other.
    version: tuple[int, ...] = ()  # the publisher's number for this version, if it gives one
    service: str = ""  # the name of a service that declares no policy
    text: str = ""  # a prose policy as plain text, into which quotes point
    facts: Mapping[str, Any] = field(default_factory=dict)  # other plain data that a reader keeps

    @property
    def collects_nothing(self) -> bool:
        """Only a file that says so outright yields no policy."""
        return not self.policies

    @property
    def is_vendor_list(self) -> bool:
        return self.kind == VENDOR_LIST

    @property
    def is_prose(self) -> bool:
        return self.kind == PROSE

    @property
    def only_service(self) -> str | None:
        """The key of the service that one source's declaration is about; None for a vendor list."""
        if self.is_vendor_list:
            return None
        return self.policies[0].service_key if self.policies else service_key(self.service)

    def changes_since(self, old: "Declaration", vocabulary: Vocabulary) -> list[Change]:
        """How it differs from the version before. After "collects nothing", everything is new."""
        if old.collects_nothing and not old.is_vendor_list:
            return [Change("new", policy) for policy in dict.fromkeys(self.policies)]
        return compare(old.policies, self.policies, vocabulary)

    def by_source(self) -> dict[str, "Declaration"]:
        """What it says for each source, under the source's key.

        A vendor list is one source, and the fact `list` sets one apart from the public list.
        Otherwise a source is one kind of file for one service.
        """
        if self.is_vendor_list:
            return {self.facts.get("list", self.kind): self}
        services = by_service(self.policies) or {service_key(self.service): []}
        notes = self.notes if len(services) == 1 else ()
        return {
            f"{self.kind}/{service}": replace(self, policies=policies, notes=notes)
            for service, policies in services.items()
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "policies": [policy.to_dict() for policy in self.policies],
            "notes": list(self.notes),
            "kind": self.kind,
            "version": list(self.version),
            "service": self.service,
            "text": self.text,
            "facts": dict(self.facts),
        }

    @classmethod
    def from_dict(cls, plain: Mapping[str, Any]) -> Self:
        values = {
            "policies": [Policy.from_dict(policy) for policy in plain["policies"]],
            "notes": tuple(plain["notes"]),
            "version": tuple(plain["version"]),
        }
        return cls(**{**plain, **values})


def by_source(declarations: Iterable[Declaration]) -> dict[str, Declaration]:
    """Several files that are read together, as one declaration for each source.

    Files for one source add up, but of two numbered versions only the newer counts.
    """
    sources: dict[str, Declaration] = {}
    for declaration in declarations:
        for key, part in declaration.by_source().items():
            other = sources.get(key)
            if other is None or other.version < part.version:
                sources[key] = part
            elif other.version == part.version:
                sources[key] = replace(other, policies=[*other.policies, *part.policies])
    return sources
