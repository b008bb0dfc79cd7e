"""Leeway learns how far a person bends their privacy preferences, then answers for them."""

from .assistant.assistant import Assistant
from .assistant.decision import Decision
from .assistant.storage.store import StoredAssistant
from .common.errors import LeewayError
from .models import Population
from .policies import HardLimit, Policy, Preference, Vocabulary
from .policies.prose import Statement, read_statements
from .policies.reading import read_policies

__all__ = [
    "Assistant",
    "Decision",
    "HardLimit",
    "LeewayError",
    "Policy",
    "Population",
    "Preference",
    "Statement",
    "StoredAssistant",
    "Vocabulary",
    "read_policies",
    "read_statements",
]
