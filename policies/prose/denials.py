"""Whether a sentence denies one of its labels, from the clauses in which the label is named."""

from .features import MAX_TITLE_LENGTH, THIRD_PARTY, Parsed, relatives
from .negation import ADMITS, DENIES


def is_denied(parsed: Parsed, label: str) -> bool:
    """A label is denied if a clause that names it denies, and none that names it admits."""
    if _under_denial(parsed):
        return True
    if DENIES not in parsed.stances:
        return False
    stances = {parsed.stances[place] for place in _places(parsed, label)}
    if stances:
        return DENIES in stances and ADMITS not in stances
    return 3 * parsed.stances.count(DENIES) > len(parsed.stances)


def _places(parsed: Parsed, label: str) -> list[int]:
    """The last word of each phrase that points to a label or, failing that, to its branch."""
    matches = parsed.matches.get(label, [])
    if label == THIRD_PARTY:
        matches = matches + parsed.matches.get("data_sale", [])
    if not matches:
        matches = [match for term in relatives(label) for match in parsed.matches.get(term, [])]
    firm = [match for match in matches if not match.phrase.is_hint] or matches
    return [match.end - 1 for match in firm if match.start >= _title_length(parsed)]


def _title_length(parsed: Parsed) -> int:
    """The number of words in a run-in title, as in "Location. We do not collect it"."""
    if parsed.sentence.kind == "row":
        return 0
    ends = (
        index for index, word in enumerate(parsed.words[:MAX_TITLE_LENGTH]) if word in (".", ":")
    )
    length = next(ends, 0)
    return length if DENIES in parsed.stances[length:] and "we" not in parsed.words[:length] else 0


def _under_denial(parsed: Parsed) -> bool:
    """Whether an item is listed under "We never collect:" or "Data that we do not collect"."""
    if parsed.sentence.kind not in ("item", "row") or "we" in parsed.words[:8]:
        return False
    above = next(iter(parsed.lead_ins), parsed.heading)
    if not (above and above.stances) or above.sentence.text.endswith("."):
        return False
    return above.stances[-1] == DENIES
