"""What can still be read from readings once they are transformed."""

from .findings import PROBED_HOMES, SUBJECTS, Finding, detect, probe, reveals

__all__ = ["PROBED_HOMES", "SUBJECTS", "Finding", "detect", "probe", "reveals"]
