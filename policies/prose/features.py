"""What the model sees of a sentence: its words, its phrases, and those of its surroundings."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ..vocabulary import Vocabulary
from .lexicon import Match, find_phrases, split_words
from .negation import DENIES, word_stances
from .periods import retention_days
from .sentences import Sentence, announces_list

THIRD_PARTY = "third_party"
RETENTION = "retention"
LOWER_CASE_WORD = re.compile(r"\s[a-z]{5}")
STEM_LENGTH = 6
MAX_CONTEXT_WORDS = 30
MAX_TITLE_LENGTH = 7  # in words
# The last of these before a phrase tells a practice ("we collect X") from a right ("opt out of
# X"), a pointer ("learn about X") or a condition. The model learns which is which.
GOVERNING_WORDS = (
    "collect gather obtain receive use used using process store keep retain record log share "
    "shared sharing disclose transfer provide sell sold send ask require include including such "
    "like example consider constitute deemed right opt object withdraw request know limit stop "
    "disable turn manage control change update delete choose click visit see learn read review "
    "describe contact submit mean means define refer if whether unless without not no never"
)
GOVERNING_STEMS = frozenset(word[:STEM_LENGTH] for word in GOVERNING_WORDS.split())
SUBJECTS = frozenset({"we", "you", "they", "please"})


@dataclass(slots=True)
class Parsed:
    """A sentence with the phrases and negations that were found in it."""

    sentence: Sentence
    words: list[str]
    stems: list[str]
    matches: dict[str, list[Match]]  # by term
    strengths: dict[str, str]  # by term: "firm", or "hint" if it has only hints
    stances: list[str]  # by word: whether its clause denies, admits or is an aside
    retention_days: float | None
    cues: set[str]  # what kind of sentence it is
    heading: "Parsed | None" = None
    lead_ins: tuple["Parsed", ...] = ()  # what announces an item's list, nearest first
    previous: "Parsed | None" = None


@cache
def labels() -> dict[str, str]:
    """All that the model can find in a sentence, each with its kind."""
    vocabulary = Vocabulary.built_in()
    return {
        **dict.fromkeys(vocabulary.purposes, "purpose"),
        **dict.fromkeys(vocabulary.data, "data"),
        THIRD_PARTY: THIRD_PARTY,
        RETENTION: RETENTION,
    }


@cache
def branch(label: str) -> str:
    """The top term above a label, or the label itself."""
    vocabulary = Vocabulary.built_in()
    tree = vocabulary.purposes if label in vocabulary.purposes else vocabulary.data
    return tree.path(label)[-1]


def parse_all(sentences: Iterable[Sentence]) -> list[Parsed]:
    parsed: dict[Sentence, Parsed] = {}
    headings: dict[str, Parsed] = {}
    for sentence in sentences:
        parsed[sentence] = own = _parse(sentence)
        if sentence.heading not in headings:
            headings[sentence.heading] = _parse(Sentence(0, 0, sentence.heading, "title"))
        own.heading = headings[sentence.heading]
        if sentence.previous:
            own.previous = parsed[sentence.previous]
        if sentence.lead_in and sentence.kind in ("item", "row"):
            above = parsed[sentence.lead_in]
            if announces_list(above.sentence) or len(above.words) <= MAX_TITLE_LENGTH:
                own.lead_ins = (above, *above.lead_ins[:1])
    return list(parsed.values())


def word_features(parsed: Parsed) -> set[str]:
    """What the sentence is about, for the first layer."""
    features = {f"is {parsed.sentence.kind}", f"first {' '.join(parsed.stems[:1])}"}
    features.update(parsed.cues, parsed.stems)
    features.update(map("+".join, pairwise(parsed.stems)))
    features.update(f"phrase {term} {strength}" for term, strength in parsed.strengths.items())
    for above in parsed.lead_ins:
        features.update(f"lead-in {stem}" for stem in above.stems[-MAX_CONTEXT_WORDS:])
    if DENIES in parsed.stances:
        features.add("has denial")
    if parsed.previous:
        features.update(f"previous {cue}" for cue in parsed.previous.cues)
    if parsed.heading:
        features.update(f"heading {stem}" for stem in parsed.heading.stems[:MAX_CONTEXT_WORDS])
    return features


def suggested_labels(parsed: Parsed) -> set[str]:
    """The labels to which a phrase in the sentence or its lead-in points."""
    found = set(parsed.matches)
    for above in parsed.lead_ins:
        found.update(above.matches)
    if parsed.heading and parsed.sentence.kind in ("item", "row"):
        found.update(parsed.heading.matches)
    found.discard(RETENTION)
    if parsed.retention_days is not None:
        found.add(RETENTION)
    return found & labels().keys()


def setting(parsed: Parsed) -> set[str]:
    """What kind of sentence this is and where it stands, for the second layer."""
    signs = set(parsed.cues)
    for above in parsed.lead_ins:
        signs.update(f"lead-in {cue}" for cue in above.cues)
    if parsed.heading:
        signs.update(f"heading {cue}" for cue in parsed.heading.cues)
    return signs


def evidence(parsed: Parsed, label: str) -> set[str]:
    """The signs that a sentence is about a label, for the second layer."""
    matches = parsed.matches.get(label, [])
    own = parsed.strengths.get(label, "none")
    signs = {
        own,
        f"{own} in {parsed.sentence.kind}",
        f"{own}, size {len(parsed.words).bit_length()}",
    }
    for match in matches:
        before = parsed.stems[match.start - 1] if match.start else "^"
        after = parsed.stems[match.end] if match.end < len(parsed.stems) else "$"
        signs.update((f"before {before}", f"after {after}", f"phrase {match.phrase.text}"))
        signs.update(f"near {stem}" for stem in parsed.stems[max(0, match.start - 5) : match.start])
        signs.add(f"words {parsed.stems[match.start]} {parsed.stems[match.end - 1]}")
        signs.update(_frame(parsed, match))
    if DENIES in parsed.stances:
        signs.add(f"denial, own {own}")
    if len(matches) > 1:
        signs.add("several phrases")
    for term in relatives(label).intersection(parsed.strengths):
        relation = "child" if label == branch(label) else "relative"
        signs.add(f"{relation} {parsed.strengths[term]}, own {own}")
    surroundings = [("lead-in", above) for above in parsed.lead_ins]
    for name, other in [*surroundings, ("heading", parsed.heading), ("previous", parsed.previous)]:
        if other and label in other.matches:
            strength = other.strengths[label]
            signs.add(f"{name} {strength}, own {own}")
            signs.add(f"{name} {strength} above {parsed.sentence.kind}")
    return signs


def _frame(parsed: Parsed, match: Match) -> tuple[str, ...]:
    """Who does what with the thing that a phrase names. An item continues its lead-in."""
    before = parsed.stems[: match.start][::-1]
    for above in parsed.lead_ins:
        before += above.stems[::-1]
    governing = filter(GOVERNING_STEMS.__contains__, before)
    nearest, second = next(governing, "nothing"), next(governing, "nothing")
    subject = next(filter(SUBJECTS.__contains__, before), "nobody")
    following = next(filter(GOVERNING_STEMS.__contains__, parsed.stems[match.end :]), "nothing")
    return (
        f"under {nearest}",
        f"further under {second}",
        f"subject {subject}",
        f"{subject} {nearest} it",
        f"followed by {following}",
    )


@cache
def relatives(label: str) -> frozenset[str]:
    return frozenset(other for other in labels() if branch(other) == branch(label)) - {label}


def _shape(text: str, length: int, kind: str) -> str:
    """Titles and definitions name terms without stating a practice."""
    if text.startswith(("“", '"')):
        return "opens with a quote"
    if text.endswith("?"):
        return "question"
    if length < 12 and not LOWER_CASE_WORD.search(text):
        return f"capitalised {kind}"
    return "ordinary"


def _parse(sentence: Sentence) -> Parsed:
    words = split_words(sentence.text)
    matches = defaultdict(list)
    for match in find_phrases(words):
        matches[match.phrase.term].append(match)
    stances = word_stances(words, sentence.kind == "row")
    days = retention_days(sentence.text) if "period" in matches else None
    stems = ["0" if word.isdigit() else word[:STEM_LENGTH] for word in words]
    strengths = {
        term: "hint" if all(match.phrase.is_hint for match in found) else "firm"
        for term, found in matches.items()
    }
    cues = {f"beside {term}" for term in matches if term not in labels()}
    cues.add(_shape(sentence.text, len(words), sentence.kind))
    return Parsed(sentence, words, stems, dict(matches), strengths, stances, days, cues)
