"""The length of time that a sentence about retention names."""

import math
import re

from ..retention import NUMBERS, parse_retention

NUMBER = rf"\d{{1,4}}(?:\.\d)?|(?:{'|'.join(NUMBERS)})(?:[ -](?:{'|'.join(NUMBERS)}))?|an?"
PERIOD = re.compile(
    r"(?P<past>\b(?:past|last|preceding|prior|previous|once|aged?|under|age of) )?"
    rf"(?<![\w.,])\(?(?P<number>{NUMBER})\)?(?: \(\w+\))?[ -]?"
    r"(?:(?:calendar|consecutive|additional|full|more|business|working) )?"
    r"(?P<unit>minute|hour|day|week|month|year)s?\b(?P<age> old| of age)?"
)
# As in every other format, data that lasts as long as an account has no stated end.
ENDLESS = re.compile(
    "|".join(
        [
            r"\b(?:indefinite|for ?ever|perpetu|no time limit|never (?:be )?(?:delet|expir))",
            r"\b(?:kept|keep|stored?|retain\w*)\b[^.;]{0,40}\bpermanently(?! delet| remov| eras)",
            r"\bpermanently (?:stor|retain|ke)",
            # "while you have an account"
            r"\b(?:as long|while|duration of|life(?:time)? of|until)\b[^.;]{0,40}"
            r"\b(?:account|member|customer|subscri|relationship"
            r"|you (?:are )?(?:us[ei]|delet|ask|clos|remov))",
            # "30 days after you close your account"
            r"(?:day|week|month|year)s? (?:after|from|following|of)\b[^.;]{0,30}"
            r"\b(?:account (?:is |has been )?(?:clos|delet|termin|deactiv)"
            r"|(?:clos|delet|termin|deactiv|cancel|end)\w* (?:\w+ ){1,3}(?:account|relationship))",
        ]
    )
)
# A lower bound puts no end to the time.
AT_LEAST = re.compile(r"\b(?:at least|minimum of|(?:longer|more) than)\b")
NEGATED = re.compile(r"\b(?:no|not|never)\b|n['’]t\b")


def retention_days(text: str) -> float | None:
    """The longest time that the text names, in days. `math.inf` is for ever."""
    words = text.casefold()
    if ENDLESS.search(words):
        return math.inf
    if AT_LEAST.search(words) and not NEGATED.search(words):
        return None
    periods = [
        parse_retention(f"{found['number']} {found['unit']}")
        for found in PERIOD.finditer(words)
        if not (found["past"] or found["age"])
    ]
    return max(filter(None, periods), default=None)
