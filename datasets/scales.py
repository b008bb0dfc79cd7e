"""Answer scales: each point's label, and whether it means yes, maybe or no."""

from collections.abc import Mapping

from ..common.errors import LeewayError, at, quoted
from ..common.words import slug
from ..policies import Answer
from ..policies.policy import as_answer

FIVE_POINTS: dict[str, Answer] = {
    "Completely unacceptable": "no",
    "Somewhat unacceptable": "no",
    "Neutral": "maybe",
    "Somewhat acceptable": "yes",
    "Completely acceptable": "yes",
}
MAX_LABELS = 1000  # A slider has 101.
FIVE_POINT_NAMES = ("five_point", "5_point", "five_points", "5")


def parse_scale(given: object) -> dict[str, Answer]:
    """From a file's `five_point`, or its lines of “label: meaning” in the order of the scale."""
    if slug(str(given)) in FIVE_POINT_NAMES:
        return dict(FIVE_POINTS)
    if not isinstance(given, Mapping):
        raise LeewayError("give five_point, or a line “label: yes, maybe or no” for each point")
    if len(given) > MAX_LABELS:
        raise LeewayError(f"a scale has more than {MAX_LABELS:,} points")
    scale: dict[str, Answer] = {}
    for label, meaning in given.items():
        label = " ".join(str(label).split())
        if not label or label.casefold() in map(str.casefold, scale):
            raise LeewayError(f"each point needs a label of its own, unlike {quoted(label)}")
        if isinstance(meaning, bool):
            meaning = "yes" if meaning else "no"
        with at(quoted(label)):
            scale[label] = as_answer(meaning)
    if not {"yes", "no"} <= set(scale.values()):
        raise LeewayError("at least one point must mean yes, and one no")
    return scale
