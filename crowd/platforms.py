"""How people arrive from each platform, and how they are handed back to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..common.errors import LeewayError, quoted

ID = re.compile(r"\w[\w.@'+-]{0,99}")  # never a formula, markup or a second line


def checked_id(text: str) -> str:
    if not ID.fullmatch(text):
        raise LeewayError(f"{quoted(text)} is no id; use letters, digits and . @ ' + - _")
    return text


@dataclass(frozen=True)
class Arrival:
    """What a platform's link says of a person. Anyone can type such a link."""

    id: str = ""  # empty on an open link
    campaign: str = ""
    ticket: str = ""  # names this one assignment; unlike the id, it is not shown to others


@dataclass(frozen=True)
class HandBack:
    code: str = ""
    url: str = ""


def _prolific(code: str, arrival: Arrival) -> HandBack:
    return HandBack(
        code, f"https://app.prolific.com/submissions/complete?{urlencode({'cc': code})}"
    )


def _microworkers(secret: str, arrival: Arrival) -> HandBack:
    proof = arrival.campaign + arrival.id + arrival.ticket + secret
    return HandBack(code=f"mw-{sha256(proof.encode()).hexdigest()}")


def _sona(url: str, arrival: Arrival) -> HandBack:
    """SONA shows its address with a placeholder for the code, which is replaced."""
    parts = urlsplit(url)
    query = {**dict(parse_qsl(parts.query)), "survey_code": arrival.id}
    return HandBack(url=parts._replace(query=urlencode(query)).geturl())


@dataclass(frozen=True)
class Platform:
    label: str
    fields: Mapping[str, tuple[str, str]]  # of an Arrival: the link's key, and its placeholder
    setting: str = ""  # what the project's file must give, for `hand_back`
    hand_back: Callable[[str, Arrival], HandBack] = lambda setting, arrival: HandBack()
    optional: tuple[str, ...] = ()  # fields that the hand-back does without

    def query(self) -> str:
        """The end of the link to give to the platform, which fills it in."""
        return "&".join(f"{key}={mark}" for key, mark in self.fields.values() if mark)

    def arrival(self, query: Mapping[str, str]) -> Arrival:
        found = {}
        for field, (key, _) in self.fields.items():
            if ID.fullmatch(value := query.get(key, "").strip()):
                found[field] = value
            elif field not in self.optional:
                raise LeewayError(f"This link has no valid {key}. Open it from {self.label} again.")
        return Arrival(**found)


_WORKER = {"id": ("worker", "{{MW_ID}}"), "campaign": ("campaign", "{{CAMP_ID}}")}
PLATFORMS = {
    "prolific": Platform(
        "Prolific",
        {
            "id": ("PROLIFIC_PID", "{{%PROLIFIC_PID%}}"),
            "campaign": ("STUDY_ID", "{{%STUDY_ID%}}"),
            "ticket": ("SESSION_ID", "{{%SESSION_ID%}}"),
        },
        "completion_code",
        _prolific,
        optional=("campaign", "ticket"),
    ),
    "microworkers": Platform("Microworkers", _WORKER, "secret_key", _microworkers),
    "microworkers_hire_group": Platform(
        "Microworkers",
        {**_WORKER, "ticket": ("rand_key", "{{RAND_KEY}}")},
        "secret_key",
        _microworkers,
    ),
    "sona": Platform("SONA", {"id": ("survey_code", "%SURVEY_CODE%")}, "return_url", _sona),
    "connect": Platform(  # it adds these keys to the link by itself
        "CloudResearch Connect",
        {
            "id": ("participantId", ""),
            "campaign": ("projectId", ""),
            "ticket": ("assignmentId", ""),
        },
        "return_url",
        lambda url, arrival: HandBack(url=url),
        optional=("campaign", "ticket"),
    ),
    "personal_links": Platform("your invitation", {"id": ("id", ""), "ticket": ("key", "")}),
    "open_link": Platform("the link", {}),
}
