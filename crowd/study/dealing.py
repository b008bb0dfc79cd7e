"""Balanced, seeded assignment of participants to conditions, and of requests to participants."""

import math
import random
from functools import lru_cache
from itertools import combinations

import numpy as np

CANDIDATES = 200  # How many of the remaining requests compete for each place in a deck.
LEVEL_WEIGHT = 10  # Balancing single levels counts this many times as much as pairs of them.


def condition_for(place: int, conditions: int, seed: int) -> int:
    """Permuted blocks: each block of arrivals holds every condition once."""
    block, position = divmod(place, conditions)
    order = random.Random(f"{seed} block {block}").sample(range(conditions), conditions)
    return order[position]


def deal(shape: tuple[int, ...], hand: int, size: int, seed: int) -> list[int]:
    """The requests of the participant with this number in their condition, in random order.

    `shape` says how many levels each factor has. Hands are cut one after the other from a deck
    of all combinations, so no request is dealt again until all have been. When a hand ends
    exactly at the end of the deck, the next one starts a newly shuffled deck.
    """
    total = math.prod(shape)
    hands_per_deck = total // math.gcd(total, size)
    deck_number, position = divmod(hand, hands_per_deck)
    if size == total:
        items = list(range(total))
    else:
        deck = _balanced_deck(shape, seed, deck_number)
        items = [deck[(position * size + offset) % total] for offset in range(size)]
    random.Random(f"{seed} hand {hand}").shuffle(items)
    return items


@lru_cache(maxsize=64)
def _balanced_deck(shape: tuple[int, ...], seed: int, number: int) -> list[int]:
    """All combinations, ordered so that any stretch holds each level about equally often.

    Each next card is the one whose levels, and pairs of levels, have come up least so far.
    """
    total = math.prod(shape)
    remaining = random.Random(f"{seed} deck {number}").sample(range(total), total)
    if len(shape) == 1:
        return remaining
    cells, steps = _cells(shape)
    usage = np.zeros(cells.max() + 1, int)
    deck = []
    while remaining:
        best = usage[cells[remaining[:CANDIDATES]]].sum(axis=1).argmin()
        deck.append(remaining.pop(best))
        usage[cells[deck[-1]]] += steps
    return deck


def _cells(shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each combination, the counters of its levels and pairs; and what a use adds to each.

    A use adds more where there are more cells, so that all counters grow at the same rate.
    """
    levels = np.unravel_index(np.arange(math.prod(shape)), shape)
    singles = [(factor,) for factor in range(len(shape))]
    columns, steps, first_cell = [], [], 0
    for group in [*singles, *combinations(range(len(shape)), 2)]:
        sizes = [shape[factor] for factor in group]
        columns.append(first_cell + np.ravel_multi_index([levels[f] for f in group], sizes))
        steps.append(math.prod(sizes) * (LEVEL_WEIGHT if len(group) == 1 else 1))
        first_cell += math.prod(sizes)
    return np.column_stack(columns), np.array(steps)
