"""Retention as people write it. A phrase with several meanings is taken to mean the longest."""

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


def _whole_words(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches only where no letter touches it."""
    return re.compile(rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])")


NUMBER = r"(?<![\d.,])(?:\d*+[.,])?\d++"
SPELT = _whole_words(rf"({'|'.join(NUMBERS)})(?:[ -]({'|'.join(NUMBERS)}))?(?: \(\d+\))?")
SPAN = re.compile(rf"(?:({NUMBER}) ?(?:-|to|or|and) ?)?({NUMBER})[ -]?({'|'.join(UNITS)})(?![a-z])")
ISO = re.compile(r"\bp(?=t?\d)((?:[\d.,]+[ymwd])*)(?:t((?:[\d.,]+[hms])+))?\b")
# These phrases never lengthen the time beside them, as in "no longer than 30 days".
HARMLESS = _whole_words(
    r"(?:no|not|never) (?:\w+ ){0,3}(?:longer|more) than|not (?:to )?exceed(?:ing)?"
    r"|(?:after|from|since) (?:the |your )?(?:date of )?"
    r"(?:(?:last|latest|most recent) \w+|collection|creation|set|inactivity)"
    r"|(?:deleted|removed|erased|expires?) after(?= \d)"
)
SESSION = _whole_words(
    r"(?:until |for )?(?:the )?(?:(?:end|duration) of )?(?:the |your )?(?:browser )?"
    r"se[es]s?ions?(?: ends)?|until (?:you close (?:the|your) browser|the browser is closed)"
    r"|ephemeral(?:ly)?|transient|immediately (?:removed|deleted)|(?:removed|deleted) immediately"
    r"|^(?:not|never) (?:stored|kept|retained)$|^no (?:retention|storage)$"
)
ENDLESS = _whole_words(
    r"for ?ever|\.?inf|infinit[ey]|∞|indefinite(?:ly)?|permanent(?:ly)?|perpetu\w+|persistent"
    r"|unlimited|no (?:expir\w+|(?:time )?limit|end)|(?:never|not) (?:be )?(?:expire|delete)[sd]?"
    r"|life(?:time)?|until|(?:as long as|while|duration of|after) .*\b(?:account|customer|member)"
)
OPEN_ENDED = _whole_words(
    r"unknown|undefined|unspecified|unstated|n/?a|null|none|nan|tbd|not|never|var(?:ies|ious|iable)"
    r"|depends|longer|more|least|minimum|over|beyond|plus|unless|except|after"
    r"|following|from(?! \d)|since|upon|when(?! opting| logging)|once|while|as long as|duration of"
    r"|necessary|needed|required|law|legal\w*|renew\w*|extend\w*|archiv\w+|then(?! deleted)"
    r"|hundred|thousand|half|several|few|many|local storage"
)


@lru_cache(maxsize=1024)
def parse_retention(text: str) -> float | None:
    """Read a retention as days. A session is 0, no end is `math.inf`, and no stated limit is None.

    A bare number is days, and a range means its longer end. A month is 30 days and twelve of
    them are 365. Text that says nothing about time is an error.
    """
    if len(text) > MAX_LENGTH:
        raise LeewayError(f"a retention is at most {MAX_LENGTH:,} characters long")
    phrase = " ".join(text.casefold().replace("_", " ").replace("–", "-").split()).strip("'")
    if not phrase.strip("-—?"):
        return None
    if re.fullmatch(r"[\d.,]+(e[+-]?\d+)?|\d{1,3}[ '’]\d{3}", phrase):
        return parse_number(phrase)
    phrase = HARMLESS.sub(" ", _in_digits(phrase))
    rest, sessions = SESSION.subn(" ", phrase)
    spans = _spans(rest)
    rest = SPAN.sub(" ", rest)
    if ENDLESS.search(rest):
        return math.inf
    if OPEN_ENDED.search(rest) or (re.search("[+>≥]", rest) and re.search(r"\d", phrase)):
        return None
    if not (spans or sessions) or re.search(r"\d|^-", rest):
        raise LeewayError(
            f"{quoted(text)} is not a retention; write days, or words such as "
            "'18 months', 'session' or 'forever'"
        )
    return max(spans, default=0.0)


def is_plain(text: str) -> bool:
    """Whether the text states one time and nothing else, so that it has only one meaning."""
    phrase = re.sub(r"^(up to|at most) ", "", _in_digits(" ".join(text.casefold().split())))
    rest = SPAN.sub(lambda span: "a range" if span[1] else "", phrase)
    plain = r"[\d.,]*|\s*(and\s+)?|(one |a )?session|for ?ever|inf|no limit"
    return bool(re.fullmatch(plain, rest))


def _in_digits(phrase: str) -> str:
    """Write times with digits: `six months` becomes `6 months`, and `P6M` becomes `6mo`."""
    phrase = ISO.sub(
        lambda iso: f"{iso[1].replace('m', 'mo')} {(iso[2] or '').replace('m', 'min')}", phrase
    )
    phrase = SPELT.sub(lambda spelt: str(NUMBERS[spelt[1]] + NUMBERS.get(spelt[2], 0)), phrase)
    phrase = re.sub(r"\b([1-9]\d{0,2})[, '’](\d{3})\b", r"\1\2", phrase)
    phrase = re.sub(r"(?<!\d)(?<!\d )\bmin\b\.?:?(?= ?\d| of )", "minimum ", phrase)
    phrase = re.sub(r"\bhalf an? ", "0.5 ", phrase)
    return re.sub(r"\ban? (?=(?:minute|hour|day|week|fortnight|month|year|decade)\b)", "1 ", phrase)


def _spans(phrase: str) -> list[float]:
    """Each length of time in a text. Neighbours add up: `1 year and 6 months` is one."""
    spans: list[float] = []
    end = 0
    for span in SPAN.finditer(phrase):
        number = max(parse_number(part) for part in span.group(1, 2) if part)
        unit = next(days for name, days in UNITS.items() if re.fullmatch(name, span[3]))
        days = number * unit
        if unit == 30:
            days += number // 12 * 5  # Twelve months are 365 days, not 360.
        if spans and phrase[end : span.start()].strip() in ("", ",", "and", ", and"):
            days += spans.pop()
        spans.append(days)
        end = span.end()
    return spans
