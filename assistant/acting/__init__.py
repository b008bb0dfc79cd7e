"""From verdicts to action: a service's summary, a message to it, and a consent tool's signals."""

from .message import draft_message
from .summary import Summary, summarize
from .vendors import TCString, tc_string, vendor_lists

__all__ = ["Summary", "TCString", "draft_message", "summarize", "tc_string", "vendor_lists"]
