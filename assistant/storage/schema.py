"""The tables of people's assistants. Deleting a person deletes every row that is theirs."""

from ...common.database import Schema
from .upgrade import move_old_tables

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
    create_sources="""
        ALTER TABLE people ADD edition BLOB;  -- changes whenever their sources do
        ALTER TABLE people ADD last_decision INTEGER NOT NULL DEFAULT 0;  -- the highest id so far
        DROP INDEX answers_of_person;
        ALTER TABLE answers RENAME TO old_answers;
        CREATE TABLE answers (  -- replayed in order, so a later one overrides and can be undone
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            answer TEXT NOT NULL,
            services TEXT NOT NULL,  -- that the answer reaches
            origin TEXT NOT NULL  -- the page on which it was given
        );
        CREATE TABLE declarations (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
        CREATE TABLE sources (
            id INTEGER PRIMARY KEY,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            key TEXT NOT NULL,
            service TEXT,  -- NULL: a vendor list
            name TEXT NOT NULL,
            current TEXT NOT NULL REFERENCES declarations,
            previous TEXT REFERENCES declarations,
            verdicts TEXT NOT NULL,
            recorded TEXT NOT NULL,
            UNIQUE (person, key)
        );
        CREATE TABLE events (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            kind TEXT NOT NULL,
            title TEXT NOT NULL
        );
        CREATE TABLE batches (  -- the decisions of one event on one declaration
            id INTEGER PRIMARY KEY,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
            source TEXT NOT NULL,
            declaration TEXT NOT NULL REFERENCES declarations,
            first INTEGER NOT NULL,  -- the lowest and the highest id of its decisions
            last INTEGER NOT NULL,
            accept INTEGER NOT NULL,  -- how many got each verdict
            ask INTEGER NOT NULL,
            reject INTEGER NOT NULL,
            entries BLOB NOT NULL
        );
        CREATE INDEX answers_of_person ON answers (person);
        CREATE INDEX sources_of_service ON sources (person, service);
        CREATE INDEX sources_by_current ON sources (current);
        CREATE INDEX sources_by_previous ON sources (previous);
        CREATE INDEX events_of_person ON events (person);
        CREATE INDEX batches_of_event ON batches (event);
        CREATE INDEX batches_of_source ON batches (person, source);
        CREATE INDEX batches_by_declaration ON batches (declaration);

        -- A declaration goes when the last person drops it, and an event with its last batch.
        CREATE VIEW unused_declarations AS SELECT digest FROM declarations
            WHERE NOT EXISTS (SELECT 1 FROM sources WHERE current = digest)
            AND NOT EXISTS (SELECT 1 FROM sources WHERE previous = digest)
            AND NOT EXISTS (SELECT 1 FROM batches WHERE declaration = digest);
        CREATE TRIGGER source_deleted AFTER DELETE ON sources BEGIN
            DELETE FROM declarations WHERE digest IN (
                SELECT digest FROM unused_declarations WHERE digest IN (old.current, old.previous)
            );
        END;
        CREATE TRIGGER source_changed AFTER UPDATE OF current, previous ON sources BEGIN
            DELETE FROM declarations WHERE digest IN (
                SELECT digest FROM unused_declarations WHERE digest IN (old.current, old.previous)
            );
        END;
        CREATE TRIGGER batch_deleted AFTER DELETE ON batches BEGIN
            DELETE FROM declarations WHERE digest IN (
                SELECT digest FROM unused_declarations WHERE digest = old.declaration
            );
            DELETE FROM events WHERE id = old.event
                AND NOT EXISTS (SELECT 1 FROM batches WHERE event = old.event);
        END;
    """,
    fill_sources=move_old_tables,
    create_dismissed_beliefs="""
        CREATE TABLE dismissed_beliefs (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            topic TEXT NOT NULL,
            PRIMARY KEY (person, topic)
        ) WITHOUT ROWID;
    """,
)
