"""Retention as people write it. A doubtful phrase is read at its longest."""

import math
import re
from functools import lru_cache

from ..common.errors import LeewayError, quoted
from ..common.numbers import parse_number

MAX_LENGTH = 2000
UNITS = {  # in days
    r"seconds?|secs?|s": 1 / 86400,
    r"minutes?|mins?": 1 / 1440,
    r"hours?|hrs?|h": 1 / 24,
    r"(?:business|working) days?": 7 / 5,
    r"(?:calendar )?days?|d": 1,
    r"weeks?|wks?|w": 7,
    r"fortnights?": 14,
    r"(?:calendar )?months?|mths?|mos?": 30,
    r"(?:calendar )?years?|yrs?|y": 365,
    r"decades?": 3650,
}
ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
TEENS = "sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(f"{ONES} {TEENS}".split(), 1)}
NUMBERS |= {word: 10 * n for n, word in enumerate(TENS.split(), 2)}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])")


NUMBER = r"(?<![\d.,])(?:\d*+[.,])?\d++"
SPELT = _words(rf"({'|'.join(NUMBERS)})(?:[ -]({'|'.join(NUMBERS)}))?(?: \(\d+\))?")
SPAN = re.compile(rf"(?:({NUMBER}) ?(?:-|to|or|and) ?)?({NUMBER})[ -]?({'|'.join(UNITS)})(?![a-z])")
ISO = re.compile(r"\bp(?=t?\d)((?:[\d.,]+[ymwd])*)(?:t((?:[\d.,]+[hms])+))?\b")
# Phrases that put no end later than the time that they come with.
HARMLESS = _words(
    r"(?:no|not|never) (?:\w+ ){0,3}(?:longer|more) than|not (?:to )?exceed(?:ing)?"
    r"|(?:after|from|since) (?:the |your )?(?:date of )?"
    r"(?:(?:last|latest|most recent) \w+|collection|creation|set|inactivity)"
    r"|(?:deleted|removed|erased|expires?) after(?= \d)"
)
SESSION = _words(
    r"(?:until |for )?(?:the )?(?:(?:end|duration) of )?(?:the |your )?(?:browser )?"
    r"se[es]s?ions?(?: ends)?|until (?:you close (?:the|your) browser|the browser is closed)"
    r"|ephemeral(?:ly)?|transient|immediately (?:removed|deleted)|(?:removed|deleted) immediately"
    r"|^(?:not|never) (?:stored|kept|retained)$|^no (?:retention|storage)$"
)
ENDLESS = _words(
    r"for ?ever|\.?inf|infinit[ey]|∞|indefinite(?:ly)?|permanent(?:ly)?|perpetu\w+|persistent"
    r"|unlimited|no (?:expir\w+|(?:time )?limit|end)|(?:never|not) (?:be )?(?:expire|delete)[sd]?"
    r"|life(?:time)?|until|(?:as long as|while|duration of|after) .*\b(?:account|customer|member)"
)
OPEN_ENDED = _words(
    r"unknown|undefined|unspecified|unstated|n/?a|null|none|nan|tbd|not|never|var(?:ies|ious|iable)"
    r"|depends|longer|more|least|minimum|over|beyond|plus|unless|except|after"
    r"|following|from(?! \d)|since|upon|when(?! opting| logging)|once|while|as long as|duration of"
    r"|necessary|needed|required|law|legal\w*|renew\w*|extend\w*|archiv\w+|then(?! deleted)"
    r"|hundred|thousand|half|several|few|many|local storage"
)


@lru_cache(maxsize=1024)
def parse_retention(text: str) -> float | None:
    """Days. A session is 0, no end is `math.inf`, and no stated limit is None.

    A bare number is days, and a range means its longer end. A month is 30 days and twelve of
    them are 365. Text that says nothing about time is an error.
    """
    if len(text) > MAX_LENGTH:
        raise LeewayError(f"a retention is at most {MAX_LENGTH:,} characters long")
    words = " ".join(text.casefold().replace("_", " ").replace("–", "-").split()).strip("'")
    if not words.strip("-—?"):
        return None
    if re.fullmatch(r"[\d.,]+(e[+-]?\d+)?|\d{1,3}[ '’]\d{3}", words):
        return parse_number(words)
    words = HARMLESS.sub(" ", _in_digits(words))
    rest, sessions = SESSION.subn(" ", words)
    spans, rest = _spans(rest), SPAN.sub(" ", rest)
    if ENDLESS.search(rest):
        return math.inf
    if OPEN_ENDED.search(rest) or (re.search("[+>≥]", rest) and re.search(r"\d", words)):
        return None
    if not (spans or sessions) or re.search(r"\d|^-", rest):
        raise LeewayError(
            f"{quoted(text)} is not a retention; write days, or words such as "
            "'18 months', 'session' or 'forever'"
        )
    return max(spans, default=0.0)


def is_plain(text: str) -> bool:
    """Whether a text is one time and nothing else, so that it cannot be read too long."""
    words = re.sub(r"^(up to|at most) ", "", _in_digits(" ".join(text.casefold().split())))
    rest = SPAN.sub(lambda span: "a range" if span[1] else "", words)
    plain = r"[\d.,]*|\s*(and\s+)?|(one |a )?session|for ?ever|inf|no limit"
    return bool(re.fullmatch(plain, rest))


def _in_digits(words: str) -> str:
    """`six months`, `half a year` and `P6M` in the one form `6 months`."""
    words = ISO.sub(
        lambda iso: f"{iso[1].replace('m', 'mo')} {(iso[2] or '').replace('m', 'min')}", words
    )
    words = SPELT.sub(lambda spelt: str(NUMBERS[spelt[1]] + NUMBERS.get(spelt[2], 0)), words)
    words = re.sub(r"\b([1-9]\d{0,2})[, '’](\d{3})\b", r"\1\2", words)
    words = re.sub(r"(?<!\d)(?<!\d )\bmin\b\.?:?(?= ?\d| of )", "minimum ", words)
    words = re.sub(r"\bhalf an? ", "0.5 ", words)
    return re.sub(r"\ban? (?=(?:minute|hour|day|week|fortnight|month|year|decade)\b)", "1 ", words)


def _spans(words: str) -> list[float]:
    """Each length of time in a text. Neighbours add up: `1 year and 6 months` is one."""
    spans: list[float] = []
    end = 0
    for span in SPAN.finditer(words):
        number = max(parse_number(part) for part in span.group(1, 2) if part)
        unit = next(days for name, days in UNITS.items() if re.fullmatch(name, span[3]))
        days = number * unit + (number // 12 * 5 if unit == 30 else 0)
        if spans and words[end : span.start()].strip() in ("", ",", "and", ", and"):
            days += spans.pop()
        spans.append(days)
        end = span.end()
    return spans
