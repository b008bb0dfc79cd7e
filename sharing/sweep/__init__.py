"""Try a grid of settings on a crowd's readings, and choose among them."""

from .grid import expand
from .running import sweep
from .selection import Constraint, universal

__all__ = ["Constraint", "expand", "sweep", "universal"]
