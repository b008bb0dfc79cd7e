"""Types for options that take a number, which people type with a decimal point or a comma."""

from typing import Any

import click

from ..common.errors import LeewayError
from ..common.numbers import parse_number


class Number(click.types.FloatParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str):
            try:
                value = self.parse(value)
            except LeewayError as error:
                self.fail(str(error), param, ctx)
        return super().convert(value, param, ctx)

    def parse(self, text: str) -> float:
        """Without a comma in the text, a point is a decimal point, as in 1.125."""
        return parse_number(text, decimal=None if "," in text else ".")


class NumberRange(Number, click.FloatRange):
    """A number between two bounds."""


class Money(Number):
    def parse(self, text: str) -> float:
        """An amount such as 1.000 is refused, since it may well mean a thousand."""
        return parse_number(text.strip(" €$£"))
