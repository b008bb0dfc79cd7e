"""Privacy policies that are written in prose."""

from .statement import Statement
from .statements import read_statements

__all__ = ["Statement", "read_statements"]
