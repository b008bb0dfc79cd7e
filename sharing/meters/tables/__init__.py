"""Any table of times and values: CSV, or the sheets of a workbook."""

from .source import TableFile

__all__ = ["TableFile"]
