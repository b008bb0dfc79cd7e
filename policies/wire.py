"""The JSON shapes of a policy, a preference and a hard limit.

The API's requests and replies and a person's export are all checked against these. They hold
what each value's `to_dict` gives, and `value` reads them as a file or a form is read.
"""

import json
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from ..common.documents import check_size
from ..common.errors import LeewayError, at, quoted
from . import policy, preference
from .details import NO_DETAILS, Details
from .fields import PARSERS, field_values
from .formats.base import as_link
from .stated import limits_from_fields, preference_from_fields

Text = Annotated[str, Field(max_length=policy.MAX_TEXT)]
Purpose = Annotated[Text, Field(examples=["energy_saving"])]
# Stop at the first wrong term. An error for each of millions would fill the memory.
Terms = Annotated[list[Text], Field(fail_fast=True, examples=[["electricity_usage"]])]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Days = Annotated[
    Annotated[int, Field(ge=0)] | Amount | Text,
    Field(description="Days, or words", examples=[90, "18 months", "forever"]),
]
Level = Annotated[int, Field(ge=1, le=5, description="1 is raw readings, 5 one value a day")]
Model = TypeVar("Model", bound=BaseModel)
DETAILS = TypeAdapter(Details)
MAX_DETAILS = 500_000  # values; the longest text has fewer sentences to quote


class Strict(BaseModel):
    """A stray field or a value of the wrong type is refused, never guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Policy(Strict):
    """What one service wants to do with which data. Null means not stated."""

    service: Text = ""
    purpose: Purpose
    data: Terms | None = None
    retention_days: Days | None = None
    third_party: bool | None = None
    context: dict[Text, Text] = {}
    level: Level = 1
    reward: Annotated[Amount, Field(description="Money per day")] = 0
    source_id: Text | None = Field(None, description="The publisher's own id for the service")
    service_id: Text | None = Field(None, description="Such as tcf:755, or a site's domain")
    unconfirmed: bool = Field(False, description="Read from prose, and not yet confirmed")
    details: dict[str, Any] = Field({}, description="Such as quotes and the legal basis")

    @classmethod
    def of(cls, value: policy.Policy) -> Self:
        return cls(**value.to_dict())

    def value(self) -> policy.Policy:
        values = field_values({name: getattr(self, name) for name in PARSERS})
        found = policy.Policy(**values, service_id=self.service_id, details=self._details())
        return policy.within_limits(found)

    def exact_value(self) -> policy.Policy:
        """For what Leeway wrote itself, where no spelling needs mending."""
        self._details()
        plain = {"retention_days": None, **self.model_dump(exclude_unset=True)}
        return policy.within_limits(policy.Policy.from_dict(plain))

    def _details(self) -> Details:
        if not self.details:
            return NO_DETAILS
        with at("details"):
            check_size(self.details, MAX_DETAILS)
        try:
            details = Details.from_dict(self.details)
            DETAILS.validate_json(json.dumps(self.details, allow_nan=False), strict=True)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise LeewayError("details: send them back as they came, or leave them out") from None
        if details.link and not as_link(details.link):
            raise LeewayError(
                "details.link: give a web address that starts with https:// or http://"
            )
        return details


class Preference(Strict):
    """Terms that are fine without asking."""

    purpose: Purpose
    data: Terms | Literal["any"]
    retention_days: Days | None
    third_party: bool = False
    service: Text | None = None
    level: Level | None = None
    except_data: Terms = []

    @classmethod
    def of(cls, value: preference.Preference) -> Self:
        return cls(**value.to_dict())

    def value(self) -> preference.Preference:
        return preference_from_fields(vars(self))


class Limit(Strict):
    """What is never fine. With several parts, it forbids their combination."""

    data: Text | None = None
    purpose: Text | None = None
    retention_days: Days | None = None
    third_party: bool = False
    service: Text | None = None
    except_purposes: Annotated[list[Purpose], Field(fail_fast=True)] = []

    @classmethod
    def of(cls, value: preference.HardLimit) -> Self:
        return cls(**value.to_dict())

    def values(self) -> list[preference.HardLimit]:
        return limits_from_fields(vars(self) | {"third_party": self.third_party or None})


def checked(model: type[Model], plain: Any, whole: str = "the body") -> Model:
    """Plain data as a model. An error names the first place that is wrong."""
    try:
        return model.model_validate(plain)
    except ValidationError as error:
        # A misspelt field is also a missing one, and its spelling is the more useful news.
        first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
        parts = [str(part) for part in first["loc"] if "constrained-" not in str(part)]
        raise LeewayError(f"{quoted('.'.join(parts) or whole)}: {first['msg']}") from None
