"""Readings, the transforms that coarsen them, what they reveal and what they earn."""

from .readings import Readings
from .transforms.clustering import automatic_k, level_k, summarize

__all__ = ["Readings", "automatic_k", "level_k", "summarize"]
