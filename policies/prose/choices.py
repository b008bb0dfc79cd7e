"""The sentences of a policy that tell how to opt out or to have data deleted, and their links."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from .document import Document, Link
from .sentences import Sentence

ChoiceKind = Literal["opt_out", "delete"]

KINDS: dict[ChoiceKind, re.Pattern[str]] = {
    "opt_out": re.compile(
        r"\bopt(?:ing)?[ -]?out\b|\bunsubscrib|\bdo not sell (?:or share )?my\b|"
        r"\b(?:withdraw|revoke) (?:\w+ ){0,2}consent|\b(?:to|can|may) object\b|"
        r"\b(?:turn(?:ing)?|switch) off\b|\b(?:can|may|to) (?:\w+ ){0,2}disable\b|"
        r"\b(?:can|may) (?:\w+ ){0,3}(?:block|refuse|reject) (?:\w+ ){0,3}cookies"
    ),
    "delete": re.compile(
        r"\b(?:delete|erase|close) (?:[\w,]+ ){0,5}(?:account|data|information)\b|"
        r"\b(?:request|right|ask)\w* (?:[\w,]+ ){0,6}(?:deletion|erasure|deleted|erased)\b"
    ),
}
OFFERS = re.compile(
    r"\byou (?:\w+ ){0,2}(?:can|may|right|wish|want|like|able|option)\b|\bplease\b|"
    r"\busers (?:can|may)\b|^(?:to|opt|right|click|visit|use|go|request|ask)\b"
)
WITHHOLDS = re.compile(r"\b(?:cannot|can['’]t|may not|not be able|unable|even (?:if|after))\b")
TELLS_HOW = re.compile(
    r"\b(?:click|visit|settings?|link|contact|e-?mail(?:ing)? us|call|form|by \w+ing|go to)"
)
WRITTEN_LINK = re.compile(
    r"(?:https?://|\bwww\.)[^\s<>\"“”|]{1,500}(?<![.,;:)\]])|"
    r"(?P<mail>(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})"
)
# What a choice is about, by the branch of the vocabulary that it can switch off.
TOPICS = {
    "data_sale": re.compile(r"\b(?:sales?|sell|selling|sold)\b"),
    "direct_marketing": re.compile(r"marketing|promotional|newsletter|unsubscrib"),
    "advertising": re.compile(r"advertis|\bads?\b"),
    "analytics": re.compile(r"analytics"),
    "device_storage": re.compile(r"cookie"),
    "personalisation": re.compile(r"personali[sz]|recommendation"),
    "ai_training": re.compile(r"\bai\b|\btrain"),
    "location": re.compile(
        r"geolocation|\bgps\b|precise location|"
        r"location (?:service|setting|sharing|data|information|access|tracking)"
    ),
}
SAFE_SCHEMES = ("http://", "https://", "mailto:")
MAX_LINKS = 4
MAX_LENGTH = 700  # characters


class Choice(NamedTuple):
    """The sentence `text[start:end]`, which offers a way to opt out or to delete."""

    kind: ChoiceKind
    start: int
    end: int
    links: tuple[str, ...] = ()  # web and `mailto:` addresses only
    topics: tuple[str, ...] = ()


def find_choices(document: Document, sentences: Sequence[Sentence]) -> list[Choice]:
    """The most useful come first: those with a link, then those that say what to do."""
    choices = []
    seen = set()
    for number, sentence in enumerate(sentences):
        words = sentence.text.casefold()
        kinds = [kind for kind, pattern in KINDS.items() if pattern.search(words)]
        if not kinds or words in seen or len(words) > MAX_LENGTH or not _is_offer(sentence):
            continue
        seen.add(words)
        end = _end_of_instructions(sentence, sentences[number + 1 : number + 1 + MAX_LINKS])
        links = _links(document, sentence.start, end)
        topics = tuple(topic for topic, pattern in TOPICS.items() if pattern.search(words))
        choices += [Choice(kind, sentence.start, end, links, topics) for kind in kinds]

    def usefulness(choice: Choice) -> tuple[bool, bool]:
        words = document.text[choice.start : choice.end].casefold()
        return bool(choice.links), bool(TELLS_HOW.search(words))

    return sorted(choices, key=usefulness, reverse=True)


def opt_out_for(choices: Iterable[Choice], paths: Iterable[Collection[str]]) -> Choice | None:
    """The best way to opt out of some terms. Each path is a term and then its ancestors."""
    opt_outs = [choice for choice in choices if choice.kind == "opt_out"]
    for path in paths:
        topic = next((term for term in path if term in TOPICS), None)
        for choice in opt_outs:
            if topic in choice.topics:
                return choice
    return None


def _is_offer(sentence: Sentence) -> bool:
    """ "You can delete your data" is an offer. "We delete your data after a year" is not."""
    own = sentence.text.casefold()
    lead_in = (
        sentence.lead_in.text.casefold() if sentence.kind == "item" and sentence.lead_in else ""
    )
    return bool(OFFERS.search(own) or OFFERS.search(lead_in)) and not WITHHOLDS.search(own)


def _end_of_instructions(sentence: Sentence, following: Sequence[Sentence]) -> int:
    """The next sentence, or the list that this one announces, often says how it is done."""
    end = sentence.end
    for one in following:
        goes_on = one.previous is sentence and TELLS_HOW.search(one.text.casefold())
        is_listed = one.lead_in is sentence and sentence.text.endswith(":")
        if not (goes_on or is_listed) or one.end - sentence.start > MAX_LENGTH:
            break
        end = one.end
    return end


def _links(document: Document, start: int, end: int) -> tuple[str, ...]:
    first, last = (bisect_left(document.links, Link(place, 0, "")) for place in (start, end))
    urls = [link.url for link in document.links[first:last]]
    urls = [url for url in urls if url.lower().startswith(SAFE_SCHEMES)]
    if not urls:
        for found in WRITTEN_LINK.finditer(document.text, start, end):
            if found["mail"]:
                urls.append(f"mailto:{found[0]}")
            elif found[0].startswith("www."):
                urls.append(f"https://{found[0]}")
            else:
                urls.append(found[0])
    return tuple(dict.fromkeys(urls))[:MAX_LINKS]
