"""Find the phrases of data/lexicon.yaml, each of which points to a term, among a text's words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import yaml

LEXICON = Path(__file__).parent / "data" / "lexicon.yaml"
WORD = re.compile(r"[^\W_]{1,40}|[,;:|().?✓✔✗✘❌]")
CONTRACTION = re.compile(r"\b(?:won['’]t|can['’]?t|cannot)\b|n['’]t\b")
POSSESSIVE = re.compile(r"['’]s\b")
BRITISH = re.compile(r"(?<=[a-z]{3}[lmrny]i)s(?=e|ing|ation)|(?<=analy)s(?=e|ing)")
# These are no plurals, or mean something else in the singular.
NO_SINGULAR = re.compile(
    r".?s|\w*(?:ss|us|is)|has|was|does|its|yes|news|sales|contacts|emails|gps|sms|ios|gas|analytics"
)
IDIOM = "idiom"  # No other phrase starts inside one of these.
GAP = ".."
MAX_GAP = 6
BARRIERS = frozenset(".;|")  # No gap reaches across these.


class Phrase(NamedTuple):
    term: str
    text: str
    slots: tuple[frozenset[str], ...]  # the words that may stand in each place; none in a gap
    is_hint: bool  # It often means something else.


class Match(NamedTuple):
    phrase: Phrase
    start: int  # counted in words
    end: int


def split_words(text: str) -> list[str]:
    """Words and punctuation, in lower case, in the singular and in American spelling."""
    plain = POSSESSIVE.sub("", CONTRACTION.sub(" not", text.casefold()))
    return list(map(_normal_form, WORD.findall(plain.replace("e-mail", "email"))))


def find_phrases(words: Sequence[str]) -> list[Match]:
    """Every phrase, but for those inside a longer one: "IP address" is no "address"."""
    forms = list(map(_forms, words))
    present = set().union(*forms)
    matches = []
    covered_to = hidden_to = 0
    for start, phrases in enumerate(map(_phrases_from, words)):
        if not phrases or start < hidden_to:
            continue
        here = [
            Match(phrase, start, end)
            for phrase in phrases
            if not phrase.slots[-1].isdisjoint(present)
            and (end := _match_end(phrase.slots, forms, start))
        ]
        if not here:
            continue
        longest = max((match.end for match in here if all(match.phrase.slots)), default=0)
        for match in here:
            has_gap = not all(match.phrase.slots)
            if match.end > covered_to and (has_gap or match.end == longest):
                matches.append(match)
            if match.phrase.term == IDIOM:
                hidden_to = max(hidden_to, match.end)
        covered_to = max(covered_to, longest)
    return matches


def _match_end(slots: Sequence[frozenset[str]], forms: Sequence[frozenset[str]], at: int) -> int:
    """Where a phrase that starts at a word ends, or 0 if it is not there."""
    for index, slot in enumerate(slots):
        if not slot:
            rest = slots[index + 1 :]
            for skip_to in range(at, min(at + MAX_GAP + 1, len(forms))):
                may_go_on = not rest[0].isdisjoint(forms[skip_to])
                if may_go_on and (end := _match_end(rest, forms, skip_to)):
                    return end
                if not BARRIERS.isdisjoint(forms[skip_to]):
                    break
            return 0
        if at == len(forms) or slot.isdisjoint(forms[at]):
            return 0
        at += 1
    return at


@lru_cache(maxsize=50_000)
def _normal_form(word: str) -> str:
    word = BRITISH.sub("z", word).replace("iour", "ior").replace("licence", "license")
    if word.endswith("ies") and len(word) > 4 and word not in ("cookies", "selfies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    if word.endswith("s") and not NO_SINGULAR.fullmatch(word):
        return word[:-1]
    return word


@lru_cache(maxsize=50_000)
def _forms(word: str) -> frozenset[str]:
    """The word, and each stem in the lexicon that stands for it, such as `improv*`."""
    stems = (word[:length] + "*" for length in range(2, len(word) + 1))
    return _stems().intersection(stems) | {word}


@lru_cache(maxsize=50_000)
def _phrases_from(word: str) -> tuple[Phrase, ...]:
    """The phrases that may start with a word."""
    return tuple(phrase for form in sorted(_forms(word)) for phrase in _phrases().get(form, ()))


@cache
def _stems() -> frozenset[str]:
    return frozenset(map(_normal_form, re.findall(r"\w+\*", LEXICON.read_text(encoding="utf-8"))))


@cache
def _phrases() -> dict[str, list[Phrase]]:
    """Each phrase, under every word that it may start with."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    lexicon = yaml.load(LEXICON.read_text(encoding="utf-8"), loader)
    by_first_word = defaultdict(list)
    slot = cache(partial(_slot, groups=lexicon["groups"]))
    for term, listed in lexicon["phrases"].items():
        for text in map(str.strip, listed.split(",")):
            slots = tuple(map(slot, text.rstrip("?").split()))
            phrase = Phrase(term, text, slots, is_hint=text.endswith("?"))
            for word in slots[0]:
                by_first_word[word].append(phrase)
    return dict(by_first_word)


def _slot(part: str, groups: dict[str, str]) -> frozenset[str]:
    if part == GAP:
        return frozenset()
    words = [word for choice in part.split("/") for word in groups.get(choice, choice).split()]
    return frozenset(map(_normal_form, words))
