"""The tables of studies."""

from ...common.database import Schema

SCHEMA = Schema(
    "study",
    create_studies="""
        CREATE TABLE study_runs (
            participant INTEGER PRIMARY KEY REFERENCES consents ON DELETE CASCADE,
            preference TEXT NOT NULL,
            begun_at REAL NOT NULL,
            fitted_at REAL,
            predictions TEXT
        );
        CREATE TABLE study_steps (  -- all written at the start, then answered in order
            participant INTEGER NOT NULL REFERENCES study_runs ON DELETE CASCADE,
            number INTEGER NOT NULL,
            phase TEXT NOT NULL,
            request INTEGER NOT NULL,
            policy TEXT NOT NULL,
            model TEXT,
            shown TEXT,
            answer TEXT,
            answered_at REAL,
            PRIMARY KEY (participant, number)
        ) WITHOUT ROWID;
    """,
    add_own_designs="""
        CREATE TABLE study_seats (  -- A row outlives withdrawal, and holds no answer.
            participant INTEGER PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
            project INTEGER NOT NULL,
            place INTEGER NOT NULL,
            condition TEXT NOT NULL,
            failed_checks INTEGER,  -- Pay depends on this and the seconds. Both are set at the end.
            seconds REAL,
            UNIQUE (project, place)
        );
        INSERT INTO study_seats (participant, project, place, condition)
            SELECT participants.id, project,
                   row_number() OVER (PARTITION BY project ORDER BY participants.id) - 1, ''
            FROM participants JOIN projects ON projects.id = project WHERE kind = 'study';
        CREATE TABLE study_replies (  -- to the researcher's own questions
            participant INTEGER NOT NULL REFERENCES consents ON DELETE CASCADE,
            part TEXT NOT NULL,
            replies TEXT NOT NULL,
            PRIMARY KEY (participant, part)
        ) WITHOUT ROWID;
        ALTER TABLE study_runs ADD COLUMN limits TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE study_runs ADD COLUMN measures TEXT;  -- set at the end
        ALTER TABLE study_steps ADD COLUMN item INTEGER;
        ALTER TABLE study_steps ADD COLUMN point INTEGER;
        ALTER TABLE study_steps ADD COLUMN reasons TEXT;
    """,
)
