"""The tables of people's assistants. Deleting a person deletes every row that is theirs."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..common.database import Schema
from ..policies import Policy

SCHEMA = Schema(
    "assistant",
    create_assistants="""
        CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE,
            settings TEXT NOT NULL,
            revision BLOB  -- changes whenever the settings or the answers do
        );
        CREATE TABLE answers (  -- replayed in order, so a later one overrides and can be undone
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            answer TEXT NOT NULL,
            also TEXT NOT NULL  -- other policies that the answer stands for
        );
        CREATE TABLE requests (  -- what services ask for today, with today's verdict
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            policy TEXT NOT NULL,
            source TEXT NOT NULL,
            verdict TEXT NOT NULL,
            was_accepted INTEGER NOT NULL,  -- an accept was taken back, and the person not yet told
            PRIMARY KEY (person, service, policy)
        ) WITHOUT ROWID;
        CREATE TABLE changes (  -- how each service's latest reading differs from the one before
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            kind TEXT NOT NULL,
            policy TEXT NOT NULL,
            before TEXT
        );
        CREATE TABLE decisions (  -- every automatic decision
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            verdict TEXT NOT NULL,
            rule TEXT NOT NULL,
            reasons TEXT NOT NULL
        );
        CREATE INDEX answers_of_person ON answers (person);
        CREATE INDEX changes_of_service ON changes (person, service);
        CREATE INDEX decisions_of_person ON decisions (person);
    """,
    add_successions="""
        CREATE TABLE successions (  -- every change so far, along which answers carry over
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            policy TEXT NOT NULL,
            earlier TEXT NOT NULL
        );
        CREATE INDEX successions_of_person ON successions (person);
        UPDATE people SET revision = NULL;  -- so their policies are decided again, by today's rules
    """,
)


def pack(policy: Policy) -> str:
    """A policy as a column holds it."""
    return json.dumps(policy.to_dict())


@lru_cache(maxsize=100_000)  # each answer and page reads all stored policies again
def unpack(text: str) -> Policy:
    return Policy.from_dict(json.loads(text))


def pack_all(policies: Iterable[Policy]) -> str:
    return json.dumps([policy.to_dict() for policy in policies])


@lru_cache(maxsize=100_000)
def unpack_all(text: str) -> Sequence[Policy]:
    return [*map(Policy.from_dict, json.loads(text))]
