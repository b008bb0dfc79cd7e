"""Texts that Leeway cannot read as a privacy policy. None of them may pass for a harmless one."""

import re

from ...common.errors import LeewayError

ENGLISH = {
    *("the", "and", "of", "to", "you", "your", "we", "our", "or", "with", "for", "that", "is"),
    *("are", "may", "not", "this", "by", "it", "from", "use", "how", "what", "about"),
}
MIN_ENGLISH = 0.1  # of a text's words. English policies have 0.2 or more, and others under 0.05.
MIN_FOREIGN_LETTERS = 40  # A shorter text is too short to tell.
LOG_IN = re.compile(r"\b(?:log|sign)[ -]?(?:in|on)\b|\bforgot\w* (?:your )?password", re.I)
BLOCKED = re.compile(
    r"enable javascript|javascript is (?:disabled|required)|access denied|not found|"
    r"verify(?:ing)? (?:that )?you are (?:a )?human|captcha|checking your browser",
    re.I,
)
HANDLES = re.compile(
    r"\b(?:collect|gather|process|shar(?:e|ing)|disclos|sell|sold|retain|stor(?:e|ing)|keep|"
    r"us(?:e|ing)|track|record|receiv)(?:e?s|e?d|e|ing)?\b",
    re.I,
)
PERSONAL = re.compile(r"\b(?:data|information|cookies|we|your (?!\w+ of)\w+)\b", re.I)
MIN_ON_DATA = 0.04  # of the sentences. Nearly all real policies have over 0.2.
MIN_SENTENCES = 4  # on handling data. A log-in page has a few, in its small print.


class NotAPolicyError(LeewayError):
    """The text can be read, but it is not an English privacy policy."""


def check_text(text: str) -> None:
    """Refuse what is not a policy, before its sentences are read."""
    sentences = re.split(r"[.!?]\s|\n", text)
    on_data = sum(map(_is_on_data, sentences))
    if on_data < MIN_SENTENCES and _is_log_in_page(sentences):
        raise NotAPolicyError(
            "this is a log-in page, not a privacy policy; "
            "open the policy in your browser, then save that page or paste its text"
        )
    if not text or (on_data == 0 and BLOCKED.search(text)):
        raise NotAPolicyError(
            "the page holds no policy, perhaps because a script loads it; "
            "open the policy in your browser and paste its text"
        )
    if _is_foreign(text):
        raise NotAPolicyError(
            "the text is not in English, and Leeway reads only English policies; "
            "look for the site's English version"
        )
    if on_data <= MIN_ON_DATA * sum(len(one.split()) > 5 for one in sentences):
        raise no_practice_found()


def no_practice_found() -> NotAPolicyError:
    return NotAPolicyError(
        "not a policy file, or not the whole of one: Leeway found nothing in it on what is done "
        "with your data"
    )


def _is_on_data(sentence: str) -> bool:
    return bool(PERSONAL.search(sentence) and HANDLES.search(sentence))


def _is_log_in_page(lines: list[str]) -> bool:
    """Such a page has "Log in" as a heading or a button, and not just inside a sentence."""
    return any(LOG_IN.search(line) and len(line.split()) <= 6 for line in lines)


def _is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.casefold())
    english = sum(word in ENGLISH for word in words)
    return sum(map(len, words)) >= MIN_FOREIGN_LETTERS and english < MIN_ENGLISH * len(words)
