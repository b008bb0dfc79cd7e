"""What the pages of studies and surveys share."""

from functools import lru_cache

from flask import abort, redirect, request, url_for

from ..crowd.participants import Participant
from ..crowd.study.store import Studies
from ..crowd.survey.store import Surveys
from .area import site
from .rate import RateLimit

ENTRIES = RateLimit(6000)  # for each project
PAGES = RateLimit(1200)  # for each participant
WITHDRAWALS = RateLimit(5)  # for each participant, since one rewrites the whole database
_stores = lru_cache(maxsize=1)(lambda db: (Studies(db), Surveys(db)))


def studies() -> Studies:
    return _stores(site().db)[0]


def surveys() -> Surveys:
    return _stores(site().db)[1]


def address() -> str:
    """Where guests reach this server."""
    return site().public_url or request.host_url.rstrip("/")


def holder(key: str) -> Participant:
    participant = studies().people.with_key(key)
    PAGES.count(key)
    return participant


def answering(key: str, kind: str) -> Participant:
    """Whoever holds this key. If they have finished or left, they go to their last page."""
    participant = holder(key)
    if participant.project.kind != kind or not participant.may_answer:
        abort(redirect(url_for("join.own_page", key=key), 303))
    return participant
