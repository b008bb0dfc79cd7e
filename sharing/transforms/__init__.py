"""Ways to change readings before they are shared. A new one is a class and a name in the table."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any

from ...common.errors import LeewayError, at, quoted
from ...common.words import listing
from .base import Transform
from .intervals import Aggregate, Coarsen
from .masking import Mask
from .private import Private
from .summarizing import Summarize

TRANSFORMS: dict[str, type[Transform]] = {
    kind.name: kind for kind in (Summarize, Mask, Private, Aggregate, Coarsen)
}


def transforms_taking(options: Collection[str]) -> list[str]:
    """The names of the transforms that have all of these options, in the order of the table."""
    return [
        name
        for name, kind in TRANSFORMS.items()
        if set(options) <= {option.name for option in fields(kind)}
    ]


def make(name: str, options: Mapping[str, Any]) -> Transform:
    """A transform from what a user typed. An option that is blank or None takes its default."""
    if (kind := TRANSFORMS.get(name.strip().lower())) is None:
        raise LeewayError(f"{quoted(name)} is no transform; try {listing([*TRANSFORMS], 'or')}")
    given = {key: value for key, value in options.items() if value not in (None, "")}
    known = [option.name for option in fields(kind)]
    with at(kind.name):
        if unknown := given.keys() - known:
            raise LeewayError(f"{quoted(min(unknown))} is no option of it; it has {listing(known)}")
        return kind(**given)


def parse(setting: str) -> Transform:
    """A transform from its text, such as `mask noise=laplace scale=0.5`."""
    return make(*split(setting))


def split(setting: str) -> tuple[str, dict[str, str]]:
    """The name and the options in a setting's text."""
    name, *words = setting.lower().split() or [""]
    options = dict(word.partition("=")[::2] for word in words)
    if len(options) < len(words) or not all(options.values()):
        raise LeewayError(f"{quoted(setting)}: write each option once, as in 'mask scale=0.5'")
    return name, options
