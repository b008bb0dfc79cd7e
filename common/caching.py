"""A cache for what is worked out from a person's own vocabulary or population."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Source = TypeVar("Source")
Result = TypeVar("Result")


def cached_while_alive(function: Callable[[Source], Result]) -> Callable[[Source], Result]:
    """Keep each result for only as long as its argument is in use elsewhere.

    `lru_cache` would keep the argument of a person who has been deleted. The result must not
    refer to the argument, or neither of them would ever be freed.
    """
    results: WeakKeyDictionary[Source, Result] = WeakKeyDictionary()

    @wraps(function)
    def cached(source: Source) -> Result:
        if source not in results:
            results[source] = function(source)
        return results[source]

    return cached
