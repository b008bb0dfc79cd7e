"""The stance of each clause of a sentence: it denies, it admits, or it is an aside.

A denial is a negation of something that a service does with data. It covers its clause, and an
exception in that clause takes it back: "we do not sell it, except to partners" is a sale. An aside
is a condition, a word to the reader or what leads up to a denial. It takes no denial back: "if you
turn GPS off, we do not collect your GPS position" admits nothing.
"""

import re
from collections.abc import Iterator, Sequence

DENIES, ADMITS, ASIDE = "denies", "admits", "aside"

# These patterns read a sentence's normalised words, joined by spaces.
HANDLING = (
    r"(?:collect|gather|(?:re)?sell|sold|sales?\b|rent|leas|trad|monetiz|shar|disclos|transfer"
    r"|transmit|us(?:e|ed|ing)\b|utiliz|stor|sav|keep|kept|retain|retention|hold|log|record|track"
    r"|monitor|process|access|receiv|request|ask|solicit|obtain|send|sent|show|serv(?:e|ed|ing)\b"
    r"|display|provid|giv|pass|releas|reveal|distribut|exchang|make|engag|train|see|read|scan|link"
    r"|combin|associat|creat|build|target|profil|plac|set\b|leav|upload|perform|conduct|carr|want"
    r"|know\b|contact|believ|includ|contain|allow|permit|requir|market|advertis|analyz|publish"
    r"|tie|connect|do\b|deliver|run|employ|maintain|captur|seek|offer|participat|licens|infer"
    r"|purchas|buy|look|listen|get|apply|divulg|take|rely|cooperat|visible"
    r"|handl|export|broker|deriv|generat)"
)
NOT_HANDLING = (
    r"(?:only|just|be|have|\w+ly|control|guarant|warrant|ensur|assur|promis|respon|honor|support"
    r"|accept|assum|endors|charg|discrimin|consider|commit|chang|delet|remov|verif|need|own|can)"
)
FILLER = (
    r"(?:\w+ly|be|been|ever|will|do|does|not|and|or|to|in|any|way|us|have|has|actual|knowledge"
    r"|of|that|we|it|intend|otherwise|also|then|the|business|at|time|under|circumstance|now|past"
    r"|however|,|permitted|allowed|need|possible|for|plan|aware|as|a|matter|our|policy|practice)"
)
NEGATING_WORD = re.compile(
    r"\b(?:not?|never|neither|nor|none|nothing|without|prevent|prohibit|restrict)(?:ed)?\b"
)
DENIAL = re.compile(
    "|".join(
        [
            # "we will not knowingly collect"
            r"\b(?:(?<!or )not|never|neither|nor|no longer)(?! only| just)"
            rf"(?: {FILLER}){{0,7}} {HANDLING}",
            # "we do not deploy": with "we" as the subject, nearly any verb will do
            rf"(?:(?<=we do )|(?<=we will )|(?<=we ))(?:not|never) (?!{NOT_HANDLING})\w+",
            r"\bnot have (?:a|any|your)\b(?! control| influence)",
            r"\bnor (?:do|does|will)\b",
            r"^(?:(?:\w+ ){1,3}, )?there (?:is|are|will be) (?:\w+ )?no\b",
            # "we collect no names"
            rf"\b(?:{HANDLING}\w*|have|has) (?:no|none|nothing)\b"
            r"(?! longer| more| later| less| control| influence)",
            # "No sale of personal information"
            rf"^no (?:\w+ )?{HANDLING}",
            # "you can browse without giving your name"
            r"(?<!, )\bwithout (?:(?:us|collect|stor|logg|track|shar|sell|reveal|disclos)ing"
            r"|(?:providing|giving)(?: us)? (?:any|your)(?! (?:\w+ )?notice))\b",
            # "no location data is stored"
            r"\b(?:no|none|nothing)\b(?! longer| more| later| less| matter)"
            rf"(?: [\w()]+| \.){{0,14}} (?:is|are|be|was|were|will|take)"
            rf"(?: {FILLER}){{0,2}} {HANDLING}",
            # "but not your name", "(not including your name)", "we never:"
            r"(?:^|^, |^but |^and |(?<=\( )(?:but )?)(?:not|never)\b(?! limited| only| all| yet)",
            r"\b(?:not|never)(?: :|$)",
            r"\b(?:under no circumstance|in no (?:case|event|way)|at no (?:time|point))(?! after)",
            r"\b(?:prohibit|restrict|(?<=we )prevent)(?:ed)? (?!us )(?:\w+ ){0,5}from \w+ing",
        ]
    )
)
# The negation is the reader's, a condition or a description: "please do not send", "if we do not
# collect", "data that does not identify you".
NOT_THE_SERVICE = re.compile(
    r"(?:\b(?:you|who|right|if (?:we|it|they)|(?:request|ask|prefer) that)(?: \w+){0,2}"
    r"|\b(?:that|which|so that it|until|when it|itself ,)"
    r"(?: is| are| can| could| do| does| will| may)?"
    r"|\b(?:because|ensure that|such that|mean that|if an?|if the|asked us|tell us)"
    r"(?! your)(?: (?!we )\w+){0,5}"
    r"|(?:^|[;:(|.] )do|\bif .*, do|\b(?:please|click|the|our|a|titled|labeled|link) do) $"
)
# These are the names of a link and of a browser setting.
NAME = re.compile(r"not (?:sell|share)(?: \w+){0,3} my\b|not track(?: \( dnt| signal| request)")
CLAUSE_START = re.compile(
    "|".join(
        [
            r"(?<!\( )\bbut\b(?!(?: is| are)? not limited)",
            r"(?<!not )(?<!not , )\b(?:however|although|though|whereas|instead"
            r"|even when|even if|rather than)\b",
            r"[;|]|(?<=[a-z]{2} )\.(?! com| \)| \d| \w+ \))|(?<=\) )\.",
            r"(?<=[,:] )(?:and |so )?(?:we|only|nor|our (?:use|sharing|disclosure)|some|certain)\b",
            r"\b(?:and|so) (?:we|only)\b",
            # "While we make no inferences, our partners may"
            r"(?<=, )(?:our|they|it|this|these|you) (?:\w+ ){0,4}(?:may|will|can|do|does)\b",
            # "…and uses it to", "…and is not shared"
            r"\band (?=(?:\w+ ){1,2}(?:it|them|this) (?:for|to|after|only)\b)",
            r"\band (?=(?:\w+ ){0,2}(?:not|never)\b)|, (?=not\b(?! limited))",
        ]
    )
)
OPENS_ASIDE = re.compile(
    r"(?:[^\w ] |(?:but|and|however|also) (?:, )?)*(?:if|when|where|based on|you|your right)\b"
)
# In a clause that opens like "we collect", a passive denial does not reach back.
ACTIVE = re.compile(rf"\bwe(?: (?:may|also|will|can|do|\w+ly))* {HANDLING}")
# A clause that says something is done is no aside, however it opens.
AFFIRMATION = re.compile(
    rf"{ACTIVE.pattern}|\b(?:be|is|are|been)(?: also| \w+ly)? {HANDLING}|\b(?:may|will|can) sell"
)
PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|leav\w*)\b")
# "Unless you ask us to" is no exception: nothing happens until the person acts.
EXCEPTION = re.compile(
    r"\b(?:except\w*|other than|excluding|apart from|aside from|beyond|save (?:for|as)"
    r"|(?:longer|more|other \w+) than|exception of"
    r"|unless(?! (?:\w+ ){0,6}"
    r"(?:consent|permission|ask|request|authoriz|agree|direct|tell|grant|opt in|choose|instruct)))"
)
EMPTY_CELL = re.compile(r"(?:no|none|n a|na|never|not \w+|[✗✘❌])(?: \.)?|we do not [^.;]*\.?")


def word_stances(words: Sequence[str], is_row: bool) -> list[str]:
    """For each word, the stance of the clause that it lies in."""
    if is_row:
        return _stances_in_row(words)
    text = " ".join(words)
    if not NEGATING_WORD.search(text):
        return [ADMITS] * len(words)
    return [stance for clause in _clauses(text) for stance in _stances_in_clause(clause.strip())]


def _clauses(text: str) -> Iterator[str]:
    """The text in pieces, each of which starts with the word that joins it to the one before."""
    start = 0
    for found in CLAUSE_START.finditer(text):
        # "Except as below, we do not sell" is one clause.
        if found.start() > start and not EXCEPTION.match(text[start : found.start()].lstrip(". ")):
            yield text[start : found.start()]
            start = found.start()
    yield text[start:]


def _stances_in_clause(clause: str) -> list[str]:
    """A denial reaches forward, and in the passive ("your name is not sold") back as well."""
    negation = None if EXCEPTION.search(clause) else _first_denial(clause)
    affirms = AFFIRMATION.search(clause, 0, negation.start() if negation else len(clause))
    is_aside = not affirms and (negation or OPENS_ASIDE.match(clause))
    stances = [ASIDE if is_aside else ADMITS] * len(clause.split())
    if negation:
        start = negation.start()
        end = clause.index(" unless ", start) if " unless " in clause[start:] else len(clause)
        bracket = clause.rfind("(", 0, start)
        in_brackets = bracket > clause.rfind(")", 0, start)
        if in_brackets and ")" in clause[start:]:
            end = clause.index(")", start)
        if PASSIVE.search(clause, max(0, start - 5), negation.end() + 2):
            if in_brackets:
                start = bracket
            elif not ACTIVE.match(clause):
                start = 0
        first, last = len(clause[:start].split()), len(clause[:end].split())
        stances[first:last] = [DENIES] * (last - first)
    return stances


def _first_denial(clause: str) -> re.Match[str] | None:
    for negation in DENIAL.finditer(clause):
        before = clause[max(0, negation.start() - 40) : negation.start()]
        if negation[0].startswith("without"):
            # "You cannot join without giving your name" denies nothing.
            if not NEGATING_WORD.search(clause, 0, negation.start()):
                return negation
        elif not (NOT_THE_SERVICE.search(before) or NAME.match(clause, negation.start())):
            return negation
    return None


def _stances_in_row(words: Sequence[str]) -> list[str]:
    """`Sold: No` denies what its column names, and `Collected: No` denies the whole row."""
    stances: list[str] = []
    cells = " ".join(words).split("|")
    for cell in cells:
        column, _, value = cell.rpartition(":")
        if EMPTY_CELL.fullmatch(value.strip()):
            is_about_collecting = "collect" in column and len(value.split()) <= 2
            if is_about_collecting or (len(cells) == 2 and not column):
                return [DENIES] * len(words)
            stances += [DENIES] * len(cell.split())
        else:
            stances += word_stances(cell.split(), is_row=False)
        stances.append(ASIDE)  # the border between two cells
    return stances[: len(words)]
