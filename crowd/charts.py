"""A chart of estimates with their intervals, whose labels are the researcher's own text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_LABEL = 32
# The chart's font has Latin, Greek and Cyrillic letters, and the usual signs.
DRAWABLE = re.compile("[\u0020-\u007e\u00a0-\u024f\u0384-\u04ff\u1ea0-\u1ef9\u2010-\u2026€]*")


def needs_numbers(labels: Sequence[str]) -> bool:
    """Whether a label cannot be drawn whole. The table beside the chart must then be numbered."""
    return any(len(label) > MAX_LABEL or not DRAWABLE.fullmatch(label) for label in labels)


def numbered(rows: Sequence[dict], labels: Sequence[str]) -> list[dict]:
    """The table to show beside the chart of these labels."""
    if not needs_numbers(labels):
        return list(rows)
    return [{"no.": number} | row for number, row in enumerate(rows, 1)]


def draw_intervals(
    axes: "Axes", labels: Sequence[str], estimates: Sequence[Sequence[float]], axis_label: str
) -> None:
    """A row for each label. Each estimate is a value, then the two ends of its interval."""
    places = range(len(labels))
    values, lows, highs = zip(*estimates, strict=True)
    [points] = axes.plot(values, places, "o")
    axes.hlines(places, lows, highs, color=points.get_color())
    if needs_numbers(labels):
        labels = [_short(number, label) for number, label in enumerate(labels, 1)]
    axes.set_yticks(places, labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_xlabel(axis_label)
    axes.figure.figure.set_size_inches(5.6, 1 + 0.3 * len(labels))


def _short(number: int, label: str) -> str:
    if not DRAWABLE.fullmatch(label):
        return f"No. {number}"
    return (
        f"{number}. {label[: MAX_LABEL - 1]}…" if len(label) > MAX_LABEL else f"{number}. {label}"
    )
