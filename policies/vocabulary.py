"""The terms that policies use: a tree of purposes and a tree of data types."""

from collections.abc import Iterable, Mapping, Set
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from ..common.documents import by_slug, read_document
from ..common.errors import LeewayError, at, quoted
from ..common.tables import parse_flag
from ..common.words import listing, slug, tidy
from .policy import NO_PURPOSE, Policy, as_terms, as_text
from .tree import Tree

BUILT_IN = Path(__file__).parent / "data" / "vocabulary.yaml"
TERM_KEYS = ("label", "parent", "reading", "reveals", "vague")
MAX_REMEMBERED = 8192  # sets of data; the policies of a vendor list share a few hundred


class Vocabulary:
    """Purposes and data types. Terms match whatever their letter case, spaces or underscores.

    `readings` are the data types to which levels apply, `reveals` says what else can be read
    from a data type, and `vague` terms ("other data") say too little to be accepted unasked.
    If `readings` is not given, the built-in vocabulary says which terms are readings and what
    they reveal.
    """

    def __init__(
        self,
        purposes: Mapping[str, str | None],
        data: Mapping[str, str | None],
        *,
        labels: Mapping[str, str] | None = None,
        readings: Iterable[str] | None = None,
        reveals: Mapping[str, Iterable[str]] | None = None,
        vague: Iterable[str] = (),
    ) -> None:
        self.purposes, self.data = Tree(purposes), Tree(data)
        if not (self.purposes and self.data):
            raise LeewayError("a vocabulary needs at least one purpose and one data type")
        self.labels = {slug(term): tidy(label) for term, label in (labels or {}).items()}
        self.reveals = {slug(term): as_terms(shown) for term, shown in (reveals or {}).items()}
        self.vague = as_terms(vague)
        marked = as_terms(readings)
        unknown = marked.union(self.reveals, *self.reveals.values()) - set(self.data)
        if unknown:
            raise LeewayError(f"{quoted(min(unknown))} is not a data type")
        if readings is None:
            usual = Vocabulary.built_in()
            marked = frozenset(usual.readings & set(self.data))
            self.reveals = {
                term: shown.intersection(self.data)
                for term, shown in usual.reveals.items()
                if term in self.data
            } | self.reveals
        self.readings: Set[str] = frozenset(term for top in marked for term in self.data.below(top))
        self._with_readings = {term for low in self.readings for term in self.data.path(low)}
        self._clear_purposes = set(self.purposes) - self.vague
        self._clear_data = set(self.data) - self.vague
        # These caches go with the vocabulary, which may be a person's own.
        self._exposing: dict[str, frozenset[str]] = {}
        self._with_terms_below: dict[frozenset[str], frozenset[str]] = {}
        self._within: dict[tuple[frozenset[str] | None, frozenset[str]], frozenset[str]] = {}

    @staticmethod
    @cache
    def built_in() -> "Vocabulary":
        return Vocabulary.load(BUILT_IN)

    @cached_property
    def is_built_in(self) -> bool:
        """Whether it is the built-in vocabulary, or an unchanged copy."""
        built_in = Vocabulary.built_in()
        return self is built_in or self.to_dict() == built_in.to_dict()

    def __reduce_ex__(self, protocol: Any) -> Any:
        """The built-in vocabulary stays the built-in one in a worker process."""
        if self is Vocabulary.built_in():
            return Vocabulary.built_in, ()
        return super().__reduce_ex__(protocol)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a YAML or JSON file shaped like the built-in one."""
        with at(path):
            return cls.from_dict(read_document(path))

    @classmethod
    def from_dict(cls, plain: Any) -> Self:
        purposes, data = _entries(plain, "purposes"), _entries(plain, "data")
        both = [*purposes.items(), *data.items()]
        return cls(
            {term: entry.get("parent") for term, entry in purposes.items()},
            {term: entry.get("parent") for term, entry in data.items()},
            labels={term: str(entry["label"]) for term, entry in both if entry.get("label")},
            readings=[term for term, entry in data.items() if _flag(entry, "reading")] or None,
            reveals={term: _terms(e["reveals"]) for term, e in data.items() if "reveals" in e},
            vague=[term for term, entry in both if _flag(entry, "vague")],
        )

    def to_dict(self) -> dict[str, Any]:
        def entry(tree: Tree, term: str) -> dict[str, Any]:
            values = {
                "label": self.labels.get(term),
                "parent": tree[term],
                "reading": term in self.readings,
                "reveals": sorted(self.reveals.get(term, ())),
                "vague": term in self.vague,
            }
            return {key: value for key, value in values.items() if value}

        trees = {"purposes": self.purposes, "data": self.data}
        return {name: {term: entry(tree, term) for term in tree} for name, tree in trees.items()}

    def label(self, term: str) -> str:
        """The term in everyday words."""
        if term == NO_PURPOSE:
            return "purposes that it does not state"
        return self.labels.get(term) or term.replace("_", " ")

    def mistaken_labels(self, policies: Iterable[Policy]) -> dict[str, str]:
        """The labels that the policies use in place of terms, each with the term that it names."""
        purposes: set[str] = set()
        data: set[str] = set()
        for policy in policies:
            purposes.add(policy.purpose)
            data.update(policy.data or ())
        mistaken: dict[str, str] = {}
        for used, tree in (purposes, self.purposes), (data, self.data):
            if unknown := {term for term in used if term not in tree}:
                by_label = {slug(self.label(term)): term for term in tree}
                mistaken |= {label: by_label[label] for label in sorted(unknown & by_label.keys())}
        return mistaken

    def require(self, purpose: str | None, data: Iterable[str | None]) -> None:
        """Refuse a misspelt term where it would protect nothing, as in a hard limit."""
        self._require_term(purpose, self.purposes, "purpose")
        for term in data:
            self._require_term(term, self.data, "data type")

    def _require_term(self, term: str | None, tree: Tree, kind: str) -> None:
        if not term or term in tree:
            return
        labelled = [known for known in tree if slug(self.label(known)) == term]
        near = labelled or get_close_matches(term, tree, 1)
        hint = f"; did you mean {near[0]}?" if near else ""
        raise LeewayError(f"{quoted(term)} is not a {kind} in the vocabulary{hint}")

    def has_readings(self, policy: Policy) -> bool:
        """Whether the policy names data that is known to be, or to hold, readings."""
        return not self._with_readings.isdisjoint(policy.data or ())

    def levels_count(self, data: Set[str] | None) -> bool:
        """Whether a finer level asks for more. Where no readings are marked, it always does."""
        return not self.readings or data is None or not self._with_readings.isdisjoint(data)

    def is_clear(self, term: str) -> bool:
        """Whether a purpose or data type is known and not vague."""
        return term in self._clear_data or term in self._clear_purposes

    def unknown(self, policy: Policy) -> bool:
        """Whether the policy hides its data, or uses a term that is vague or not known."""
        return not (
            policy.purpose in self._clear_purposes
            and policy.data is not None
            and self._clear_data.issuperset(policy.data)
        )

    def with_terms_below(self, data: Set[str]) -> frozenset[str]:
        """These data types, and all that they cover."""
        key = frozenset(data)
        found = self._with_terms_below.get(key)
        if found is None:
            found = key.union(*map(self.data.below, key))
            _remember(self._with_terms_below, key, found)
        return found

    def data_within(self, data: Set[str] | None, excepted: Set[str]) -> frozenset[str]:
        """The clear terms that `data` covers, without any that hold or reveal an excepted one.

        None stands for any data.
        """
        key = None if data is None else frozenset(data), frozenset(excepted)
        found = self._within.get(key)
        if found is None:
            named = self.data if data is None else self.with_terms_below(data)
            clear = frozenset(filter(self.is_clear, named))
            found = clear.difference(*map(self.exposing, excepted))
            _remember(self._within, key, found)
        return found

    def exposing(self, secret: str) -> frozenset[str]:
        """The data types that give `secret` away: those that overlap it or can reveal it."""
        if secret not in self._exposing:
            self._exposing[secret] = self._find_exposing(secret)
        return self._exposing[secret]

    def _find_exposing(self, secret: str) -> frozenset[str]:
        overlap = self.data.overlap
        sources = [secret]
        for term, revealed in self.reveals.items():
            if any(overlap(secret, fact) for fact in revealed):
                sources.append(term)
        exposing: set[str] = set()
        for source in sources:
            exposing.update(term for term in [secret, *self.data] if overlap(source, term))
        return frozenset(exposing)


def _remember(results: dict[Any, frozenset[str]], key: object, result: frozenset[str]) -> None:
    if len(results) >= MAX_REMEMBERED:
        results.clear()
    results[key] = result


def _flag(entry: dict[str, Any], name: str) -> bool:
    with at(name):
        return bool(parse_flag(str(entry.get(name) or False)))


def _terms(given: Any) -> Any:
    return given.split(",") if isinstance(given, str) else given


def _entries(plain: Any, tree: str) -> dict[str, dict[str, Any]]:
    """Read one tree of a file. It lists its terms, or maps each to its details or its parent."""
    terms = by_slug(plain).get(tree) if isinstance(plain, dict) else None
    if isinstance(terms, list):
        terms = dict.fromkeys(as_text("a term", term) for term in terms)
    if not isinstance(terms, dict):
        raise LeewayError(f"a vocabulary needs `{tree}`, which maps each term to its details")
    entries = {}
    for term, entry in terms.items():
        details = by_slug(entry) if isinstance(entry, dict) else {"parent": entry}
        for key in details:
            if key not in TERM_KEYS:
                known = listing(TERM_KEYS, "or")
                raise LeewayError(f"{tree}: {quoted(term)}: {quoted(key)} is not {known}")
        entries[as_text("a term", term)] = details
    return entries
