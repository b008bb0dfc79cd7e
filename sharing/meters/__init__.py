"""Meter and sensor exports, as people download them."""

from .export import Export
from .files import parse_readings, read_readings
from .hints import Hints
from .layout import Layout, UnclearError

__all__ = ["Export", "Hints", "Layout", "UnclearError", "parse_readings", "read_readings"]
