"""A person's verdicts on a TCF vendor list, in the forms that a consent tool takes."""

from .switches import Switches, choose_switches
from .tc_string import encode_tc_string

__all__ = ["Switches", "choose_switches", "encode_tc_string"]
