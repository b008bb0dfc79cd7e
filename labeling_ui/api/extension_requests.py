"""What the browser extension's routes take."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from ...policies import Answer
from ...policies.wire import Strict

MAX_SWITCHES = 1000


class Site(Strict):
    site: Annotated[str, Field(max_length=253)]  # a host name


class Page(Site):
    content: Annotated[Base64Bytes, Field(strict=False)]  # of the site's policy


class PageAnswer(Page):
    question: str
    answer: Answer


class Category(Strict):
    names: Annotated[list[Annotated[str, Field(max_length=1000)]], Field(max_length=20)]
    description: Annotated[str, Field(max_length=200_000)] = ""


class Banner(Strict):
    """It does not name the site, since Leeway has no need to know."""

    categories: Annotated[list[Category], Field(max_length=MAX_SWITCHES)]
    private: bool = False  # True: store nothing
