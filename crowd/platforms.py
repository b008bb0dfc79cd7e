"""How people arrive from each platform, and how they are handed back to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..common.errors import LeewayError, quoted
from ..common.words import normalized

# Neither kind of id can be a formula, markup or a second line.
PLATFORM_ID = re.compile(r"\w[\w.@'+-]{0,99}")
INVITED_ID = re.compile(r"\w[\w.@'+, -]{0,99}")  # The researcher picks these, and may use names.


def checked_id(text: str) -> str:
    """An id that the researcher typed. Two e-mail addresses on one line are two people."""
    text = normalized("NFC", text)  # A Mac may save ë as two characters.
    if not INVITED_ID.fullmatch(text) or text.count("@") > 1:
        raise LeewayError(
            f"{quoted(text)} is no id; give one id a line, of letters, digits, spaces and "
            ". , @ ' + - _"
        )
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


def _own_code(code: str, arrival: Arrival) -> HandBack:
    return HandBack(code=code)


@dataclass(frozen=True)
class Platform:
    label: str
    # For each field of an Arrival: its key in the link, and the placeholder that fills it.
    fields: Mapping[str, tuple[str, str]]
    setting: str  # The setting of the project's file that `hand_back` is called with.
    hand_back: Callable[[str, Arrival], HandBack]
    optional: tuple[str, ...] = ()  # The fields that a link may lack.
    has_tasks: bool = True  # People take the project as a task there, and must be handed back.
    id_pattern: re.Pattern[str] = PLATFORM_ID
    pay_headers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def query(self) -> str:
        """The end of the link to give to the platform, which fills it in."""
        return "&".join(f"{key}={mark}" for key, mark in self.fields.values() if mark)

    def arrival(self, query: Mapping[str, str]) -> Arrival:
        found = {}
        for name, (key, _) in self.fields.items():
            value = query.get(key, "").strip()
            if self.id_pattern.fullmatch(value):
                found[name] = value
            elif name not in self.optional:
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
        pay_headers={"approvals": ("Participant",), "bonuses": ("Participant", "Amount")},
    ),
    "personal_links": Platform(
        "your invitation",
        {"id": ("id", ""), "ticket": ("key", "")},
        "completion_code",
        _own_code,
        has_tasks=False,
        id_pattern=INVITED_ID,
    ),
    "open_link": Platform("the link", {}, "completion_code", _own_code, has_tasks=False),
}
