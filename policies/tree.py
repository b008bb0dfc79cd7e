"""Terms in a tree, in which each covers those below it."""

from collections.abc import Iterator, Mapping, Sequence

from ..common.errors import LeewayError, quoted
from ..common.words import slug
from .policy import as_text

MAX_DEPTH = 32
MAX_TERMS = 5000  # in one tree


class Tree(Mapping[str, str | None]):
    """Maps each term to its parent, or to None at the top."""

    def __init__(self, parents: Mapping[str, str | None]) -> None:
        if not isinstance(parents, Mapping):
            raise LeewayError(f"map each term to its parent or to None; found {quoted(parents)}")
        if len(parents) > MAX_TERMS:
            raise LeewayError(
                f"a vocabulary has at most {MAX_TERMS:,} purposes, and as many data types"
            )
        self._parents: dict[str, str | None] = {}
        for name, parent in parents.items():
            term, above = slug(as_text("a term", name)), slug(as_text("a parent", parent or ""))
            if self._parents.setdefault(term, above or None) != (above or None):
                raise LeewayError(f"{quoted(name)} is listed twice, with different parents")
        self._paths = {term: self._climb(term) for term in self._parents}
        self._below: dict[str, list[str]] = {term: [] for term in self._parents}
        for term, path in self._paths.items():
            for above in path:
                self._below[above].append(term)

    def _climb(self, term: str) -> tuple[str, ...]:
        path = [term]
        while parent := self._parents[path[-1]]:
            if parent not in self._parents:
                raise LeewayError(f"{quoted(parent)}, the parent of {path[-1]}, is not a term")
            if parent in path:
                raise LeewayError(f"{quoted(parent)} is its own ancestor")
            if len(path) == MAX_DEPTH:
                raise LeewayError(f"{quoted(term)} is nested more than {MAX_DEPTH} deep")
            path.append(parent)
        return tuple(path)

    def path(self, term: str) -> tuple[str, ...]:
        """The term, then its ancestors. An unknown term has none."""
        return self._paths.get(term) or (term,)

    def covers(self, broad: str, narrow: str) -> bool:
        """Whether `narrow` is `broad` or lies below it."""
        return broad in self.path(narrow)

    def overlap(self, one: str, other: str) -> bool:
        return self.covers(one, other) or self.covers(other, one)

    def below(self, term: str) -> Sequence[str]:
        """The term and all that it covers. An unknown term covers nothing."""
        return self._below.get(term, ())

    def children(self, term: str | None = None) -> list[str]:
        """The terms directly below a term, or the top ones."""
        return [child for child, parent in self._parents.items() if parent == term]

    def __getitem__(self, term: str) -> str | None:
        return self._parents[slug(term)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parents)

    def __len__(self) -> int:
        return len(self._parents)
