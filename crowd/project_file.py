"""What the files of studies and surveys have in common, and how they are read."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import parse_qs, urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from ..common.documents import by_slug, is_json, parse_document
from ..common.errors import LeewayError, at, quoted
from ..common.files import MEGABYTE, decode, read_bytes
from ..common.numbers import parse_number
from ..common.words import listing, slug
from .cut_text import refuse_cut_text
from .platforms import PLATFORMS
from .wording import default_wording, fill

MAX_FILE_BYTES = MEGABYTE
MAX_PLACES = 1_000_000
MAX_POINTS = 11  # on a scale
MAX_OPTIONS = 30
SPLIT_VALUE = "remove it or, if it is the end of a value with a comma, put that value in quotes"
NUMBERS = (int, float, int | None, float | None)
JARGON = (
    r"^(Value error,|Input|String|Tuple|Dictionary) | after validation"  # in pydantic's messages
)


def one_of(*choices: str, also: Mapping[str, str] | None = None) -> BeforeValidator:
    """Annotates a text field that takes one of these words, or `also` another name for one."""
    spellings = {slug(other): word for other, word in (also or {}).items()}

    def choose(value: object) -> str:
        word = slug(str(value))
        if (word := spellings.get(word, word)) not in choices:
            raise LeewayError(f"choose {listing(choices, 'or')}, not {quoted(value)}")
        return word

    return BeforeValidator(choose)


def distinct(what: str, texts: Iterable[str]) -> None:
    for text, times in Counter(map(str.casefold, texts)).items():
        if times > 1:
            raise LeewayError(f"the {what} {quoted(text)} appears twice")


def check_options(question_type: str, options: Sequence[str]) -> None:
    if options and question_type != "choice":
        raise LeewayError("only a choice has options")
    if question_type == "choice" and not 2 <= len(options) <= MAX_OPTIONS:
        raise LeewayError(f"a choice needs 2 to {MAX_OPTIONS} options")
    distinct("option", options)


def _scale_ends(given: object) -> object:
    """People also write `[1, 5]` as `1-5` or `1 to 5`."""
    ends = re.fullmatch(r"(-?\d+) *(?:-|–|to) *([-+]?\d+)", str(given))
    return ends.groups() if ends else given


def _sound_scale(ends: tuple[int, int]) -> tuple[int, int]:
    if not 0 < ends[1] - ends[0] < MAX_POINTS:
        raise LeewayError(f"a scale is [lowest, highest], with 2 to {MAX_POINTS} points")
    if max(map(abs, ends)) > 100:
        raise LeewayError("a scale lies between -100 and 100")
    return ends


Scale = Annotated[tuple[int, int], BeforeValidator(_scale_ends), AfterValidator(_sound_scale)]
Option = Annotated[str, Field(min_length=1, max_length=200)]
Money = Annotated[float, Field(ge=0, le=10_000_000)]
PlatformName = Annotated[str, one_of(*PLATFORMS, also={"CloudResearch Connect": "connect"})]


class Section(BaseModel):
    """Part of a file. A key may be spelt in any case, and one left blank takes its default."""

    model_config = ConfigDict(
        frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise LeewayError(f"expected lines of “key: value”, not {quoted(given)}")
        values = by_slug(given)
        for key in values:
            if key not in cls.model_fields:
                meant = get_close_matches(key, cls.model_fields, 1) or [*cls.model_fields]
                fix = f"use {listing(meant, 'or')}" if values[key] else SPLIT_VALUE
                raise LeewayError(f"{quoted(key)} is not a setting; {fix}")
        return {key: value for key, value in values.items() if value is not None}

    @field_validator("*", mode="before")
    @classmethod
    def _numbers(cls, value: object, info: ValidationInfo) -> object:
        """Left to itself, pydantic would refuse a decimal comma, and read 1.000 places as one."""
        numeric = cls.model_fields[info.field_name or ""].annotation in NUMBERS
        return parse_number(value) if numeric and isinstance(value, str) else value


class ProjectFile(Section):
    """A subclass adds its own settings, and names its `kind` and an `example` file."""

    kind: ClassVar[str]
    example: ClassVar[Path]

    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$")
    title: str = Field(min_length=1, max_length=200)
    consent: str = Field(min_length=1, max_length=50_000)
    contact: str = Field("", max_length=500)
    platform: PlatformName = "open_link"
    completion_code: str = Field("", max_length=200)
    secret_key: str = Field("", max_length=200)
    return_url: str = Field("", max_length=2000)
    places: int = Field(160, ge=1, le=MAX_PLACES)
    # After this many minutes without an answer, a participant's place is free again.
    hold_minutes: int = Field(120, ge=1, le=100_000)

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """Read a YAML or JSON file."""
        with at(path):
            return cls.parse(decode(read_bytes(path, MAX_FILE_BYTES)), Path(path).parent)

    @classmethod
    def parse(cls, text: str, folder: Path | None = None) -> Self:
        """YAML's values stay text until their field reads them, so the code 0123 keeps its 0."""
        settings = parse_document(text)
        if not is_json(text):
            refuse_cut_text(text)
        return cls.of(settings or {}, folder)

    @classmethod
    def of(cls, settings: Mapping[str, Any], folder: Path | None = None) -> Self:
        """Settings may name other files only if the `folder` that holds those is given."""
        return cls._validate(settings, {"folder": folder} if folder else {})

    @classmethod
    def stored(cls, settings: Mapping[str, Any]) -> Self:
        """Settings that were accepted once, and come back from the database."""
        return cls._validate(settings, {"stored": True})

    @property
    def page_language(self) -> str:
        return "en"

    @property
    def own_wording(self) -> Mapping[str, str]:
        return {}

    def say(self, key: str, **values: object) -> str:
        """One of the texts of wording.yaml, in this project's own words if it has them."""
        return fill(
            self.own_wording.get(key) or default_wording()[key], {"kind": self.kind} | values
        )

    def texts(self) -> list[tuple[str, str]]:
        """What participants will read, each under a heading, for the researcher to check."""
        return [("Title", self.title), ("Consent", self.consent), ("Contact", self.contact)]

    @classmethod
    def _validate(cls, settings: Mapping[str, Any], context: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(settings, context=context)
        except ValidationError as error:
            faults = [e for e in error.errors() if e["type"] != "default_factory_not_called"]
            raise LeewayError("; ".join(map(_complaint, faults[:5]))) from None

    @field_validator("completion_code", "secret_key")
    @classmethod
    def _as_pasted(cls, code: str) -> str:
        """Prolific shows its code inside a link, and word processors curl the quotes around it."""
        return code.strip("“”„‘’").rpartition("/complete?cc=")[2]

    @field_validator("return_url")
    @classmethod
    def _is_address(cls, url: str) -> str:
        if url and not (urlsplit(url).scheme == "https" and urlsplit(url).hostname):
            raise LeewayError("give the whole address, starting with https://")
        return url

    @model_validator(mode="after")
    def _suits_platform(self) -> Self:
        platform = PLATFORMS[self.platform]
        for setting in ("completion_code", "secret_key", "return_url"):
            if setting == platform.setting and platform.has_tasks and not getattr(self, setting):
                raise LeewayError(f"the platform {self.platform} needs a {setting}")
            if setting != platform.setting and getattr(self, setting):
                raise LeewayError(f"the platform {self.platform} has no use for a {setting}")
        keys = parse_qs(urlsplit(self.return_url).query).keys()
        if self.platform == "sona" and not keys >= {"experiment_id", "credit_token"}:
            raise LeewayError("return_url needs SONA's experiment_id and credit_token")
        return self


def _complaint(problem: Any) -> str:
    """One of pydantic's errors in our words. Items of a list are counted from 1."""
    place = [f"item {step + 1}" if isinstance(step, int) else step for step in problem["loc"]]
    if place == ["model_folder"]:  # Leeway fills this in; the fault lies in the models.
        place = []
    cause = {
        "missing": "is missing",
        "string_pattern_mismatch": "use letters, digits, - and _",
        "dict_type": "give lines of “key: value”",
        "bool_parsing": "give yes or no",
        "tuple_type": "give a list, as in [first, second]",
        "string_type": "give text; put it in quotes if it holds a colon or brackets",
    }.get(problem["type"], re.sub(JARGON, "", problem["msg"]))
    return ": ".join([*place, cause])
