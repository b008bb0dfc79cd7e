"""What the JSON API takes. Every request is checked against these shapes."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from .. import policies
from ..assistant import store
from ..common.errors import at
from ..models import CAUTIONS, MODELS
from ..policies.fields import policy_from_fields
from ..policies.policy import MAX_DATA_TYPES, MAX_FACTS, MAX_NAME
from ..policies.stated import Stated, limits_from_fields, preference_from_fields

MAX_BATCH = 10_000
MAX_PAGE = 1000

Text = Annotated[str, Field(max_length=MAX_NAME)]
Purpose = Annotated[Text, Field(examples=["energy_saving"])]
Terms = Annotated[list[Text], Field(max_length=MAX_DATA_TYPES, examples=[["electricity_usage"]])]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Days = Annotated[Amount | Text, Field(description="Days, or words", examples=[90, "18 months"])]
Level = Annotated[int, Field(ge=1, le=5, description="1 is raw readings, 5 one value a day")]


class Body(BaseModel):
    """A stray field or a value of the wrong type is refused, never guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Policy(Body):
    """What one service wants to do with which data. Null means not stated."""

    service: Text = ""
    purpose: Purpose
    data: Terms | None = None
    retention_days: Days | None = None
    third_party: bool | None = None
    context: Annotated[dict[Text, Text], Field(max_length=MAX_FACTS)] = {}
    level: Level = 1
    reward: Annotated[Amount, Field(description="Money per day")] = 0
    source_id: Text | None = None

    def value(self) -> policies.Policy:
        return policy_from_fields(vars(self))


class Preference(Body):
    """Terms that are fine without asking."""

    purpose: Purpose
    data: Terms
    retention_days: Days
    third_party: bool = False
    service: Text | None = None
    level: Level | None = None


class Limit(Body):
    """What is never fine. With several parts, it forbids their combination."""

    data: Text | None = None
    purpose: Text | None = None
    retention_days: Days | None = None
    third_party: bool = False


class Settings(Body):
    """A field that is left out stays as it is."""

    preferences: Annotated[list[Preference], Field(max_length=200)] = []
    limits: Annotated[list[Limit], Field(max_length=200)] = []
    model: Annotated[str, Field(json_schema_extra={"enum": [*MODELS]})] = "tolerance"
    caution: Annotated[str, Field(json_schema_extra={"enum": [*CAUTIONS]})] = "balanced"

    def changes(self, vocabulary: policies.Vocabulary) -> dict[str, Any]:
        with at("preferences"):
            preferences = [preference_from_fields(vars(one)) for one in self.preferences]
        with at("limits"):
            given = (vars(one) | {"third_party": one.third_party or None} for one in self.limits)
            limits = [limit for fields in given for limit in limits_from_fields(fields)]
        Stated(preferences, limits).require(vocabulary)
        values = vars(self) | {"preferences": preferences, "limits": limits}
        return {name: values[name] for name in self.model_fields_set - {"name"}}


class NewPerson(Settings):
    name: Annotated[str, Field(min_length=1, max_length=store.MAX_NAME)]


class Batch(Body):
    policies: Annotated[list[Policy], Field(min_length=1, max_length=MAX_BATCH, fail_fast=True)]


class Overruling(Body):
    answer: policies.Answer


class Answer(Overruling):
    policy: Policy


class Page(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit: int = Field(100, ge=1, le=MAX_PAGE)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, items: list[Any]) -> list[Any]:
        return items[self.offset : self.offset + self.limit]


class Upload(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Text = Field("upload", description="The file's name, for messages and the results page")
    service: Text = Field("", description="Needed if the file does not name its service")


class Retry(BaseModel):
    key: Text = Field("", alias="Idempotency-Key", description="Repeat it when you retry")
