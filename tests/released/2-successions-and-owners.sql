-- What the second format adds. Never edit it: later versions must open it as it is.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'assistant','create_assistants','2027-01-02 08:46:28.358419+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'assistant','add_successions','2027-01-02 08:46:28.359336+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'crowd','create_projects','2027-01-02 08:46:28.443043+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'keys','create_keys','2027-01-02 08:46:28.445016+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'surveys','create_surveys','2027-01-02 08:46:28.449451+00:00');
INSERT INTO "_sqlite_migrations" VALUES(6,'surveys','add_draws','2027-01-02 08:46:28.450035+00:00');
INSERT INTO "_sqlite_migrations" VALUES(7,'ledger','create_ledger','2027-01-02 08:46:28.452448+00:00');
INSERT INTO "_sqlite_migrations" VALUES(8,'ledger','add_owners','2027-01-02 08:46:28.453423+00:00');
CREATE TABLE answers (  -- replayed in order, so a later one overrides and can be undone
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            answer TEXT NOT NULL,
            also TEXT NOT NULL  -- other policies that the answer stands for
        );
INSERT INTO "answers" VALUES(1,1,'2027-01-02T08:46:28+00:00','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
CREATE TABLE changes (  -- how each service's latest reading differs from the one before
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            kind TEXT NOT NULL,
            policy TEXT NOT NULL,
            before TEXT
        );
INSERT INTO "changes" VALUES(1,'/lab','better','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 20, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}');
CREATE TABLE consents (  -- answers refer to this row, so they cannot exist without it
            participant INTEGER PRIMARY KEY REFERENCES participants ON DELETE CASCADE
        );
INSERT INTO "consents" VALUES(1);
CREATE TABLE decisions (  -- every automatic decision
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            verdict TEXT NOT NULL,
            rule TEXT NOT NULL,
            reasons TEXT NOT NULL
        );
CREATE TABLE invitations (
            project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
            identity TEXT NOT NULL,
            PRIMARY KEY (project, identity)
        ) WITHOUT ROWID;
CREATE TABLE keys (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "keys" VALUES('identities','PWpkKOUf1oLU93hIJZzm5bF50jE_Yovy9ZUOUSVqSwc');
CREATE TABLE ledger (
            identity TEXT PRIMARY KEY,
            epsilon REAL NOT NULL,
            delta REAL NOT NULL,
            unprotected INTEGER NOT NULL
        , key TEXT) WITHOUT ROWID;
INSERT INTO "ledger" VALUES('00bf6138894ea4c942f23ea94dab8904',9.99999999199334577149e-01,0.0,0,'a871c4278b9234c14d4490ae');
CREATE TABLE lifetime_budget (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            epsilon REAL NOT NULL,
            delta REAL NOT NULL
        );
CREATE TABLE owners (
            identity TEXT NOT NULL REFERENCES ledger,
            browser TEXT NOT NULL,  -- a hash of its cookie
            PRIMARY KEY (identity, browser)
        ) WITHOUT ROWID;
INSERT INTO "owners" VALUES('00bf6138894ea4c942f23ea94dab8904','7bc4fd427ece8e46ded9e8ddb559c4fc');
CREATE TABLE participants (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
            key TEXT NOT NULL UNIQUE,  -- opens their pages
            identity TEXT NOT NULL,  -- a keyed hash of their id, the same in every project
            browser TEXT NOT NULL,  -- a keyed hash of the cookie that they consented with
            platform_id TEXT NOT NULL,
            campaign TEXT NOT NULL,
            ticket TEXT NOT NULL,
            started_at TEXT NOT NULL,
            active_at TEXT NOT NULL,
            finished_at TEXT,
            bonus REAL NOT NULL DEFAULT 0,
            turned_away TEXT,  -- why
            withdrawn_at TEXT,
            UNIQUE (project, identity)
        );
INSERT INTO "participants" VALUES(1,1,'7b6dc453328f4ea061c4493b32c50418','00bf6138894ea4c942f23ea94dab8904','8a7b82b43f9a615b6da8cad1c67a49a4','w1','','','2027-01-02T08:46:28+00:00','2027-01-02T08:46:28+00:00',NULL,0.0,NULL,NULL);
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE,
            settings TEXT NOT NULL,
            revision BLOB  -- changes whenever the settings or the answers do
        );
INSERT INTO "people" VALUES(1,'me','{"preferences": [], "limits": [], "vocabulary": null, "population": null, "model": "tolerance", "caution": "balanced"}',X'373D60CE10A498D2');
CREATE TABLE projects (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            name TEXT NOT NULL COLLATE NOCASE,
            settings TEXT NOT NULL,
            created_at TEXT NOT NULL,
            entry TEXT NOT NULL UNIQUE,  -- in its link, so that strangers cannot find it
            secret TEXT NOT NULL,  -- signs personal links
            places INTEGER NOT NULL,  -- 0 while it is closed
            UNIQUE (kind, name)
        );
INSERT INTO "projects" VALUES(1,'survey','late','{"name":"late","title":"Late","consent":"One question.","contact":"","platform":"prolific","completion_code":"C0DE","secret_key":"","return_url":"","places":1000000,"hold_minutes":120,"budget":10.0,"currency":"€","noise":"best","delta":0.01,"levels":[{"name":"High","epsilon":1.0,"pay":0.2}],"questions":[{"text":"Late?","type":"yes_no","scale":null,"options":[]}]}','2027-01-02T08:46:28+00:00','d6543a4bff0e91fb','ec17cbd99bbdf41ea320838c810d18ed1e96fe69f9311127ef3057fb1fb2ffce',1000000);
CREATE TABLE requests (  -- what services ask for today, with today's verdict
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            policy TEXT NOT NULL,
            source TEXT NOT NULL,
            verdict TEXT NOT NULL,
            was_accepted INTEGER NOT NULL,  -- an accept was taken back, and the person not yet told
            PRIMARY KEY (person, service, policy)
        ) WITHOUT ROWID;
INSERT INTO "requests" VALUES(1,'/lab','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 20, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','second.csv','reject',0);
CREATE TABLE responses (
            participant INTEGER PRIMARY KEY REFERENCES consents ON DELETE CASCADE,
            project INTEGER NOT NULL,
            level INTEGER NOT NULL,
            held_until REAL,  -- their pay is set aside while they answer
            reports BLOB  -- one for each question, once sent
        , draw TEXT);
INSERT INTO "responses" VALUES(1,1,0,1.79888678887747836118e+09,NULL,'first draw');
CREATE TABLE successions (  -- every change so far, along which answers carry over
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            policy TEXT NOT NULL,
            earlier TEXT NOT NULL
        );
INSERT INTO "successions" VALUES(1,'{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 20, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','[{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}]');
CREATE TABLE survey_tables (
            project INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            tables TEXT NOT NULL
        );
INSERT INTO "survey_tables" VALUES(1,'[{"yes_no 2": [[[3139872686, 1155094610], [1155094610, 3139872686]], 0]}]');
CREATE TABLE surveys (
            project INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            token TEXT UNIQUE,  -- the hash of the surveyor's
            paid INTEGER NOT NULL DEFAULT 0,  -- in cents; withdrawal gives none back
            answered INTEGER,  -- this and the results are fixed on closing
            results TEXT
        );
INSERT INTO "surveys" VALUES(1,NULL,0,NULL,NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX answers_of_person ON answers (person);
CREATE INDEX changes_of_service ON changes (person, service);
CREATE INDEX decisions_of_person ON decisions (person);
CREATE INDEX successions_of_person ON successions (person);
CREATE INDEX responses_of_survey ON responses (project, held_until);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',1);
INSERT INTO "sqlite_sequence" VALUES('answers',1);
INSERT INTO "sqlite_sequence" VALUES('projects',1);
INSERT INTO "sqlite_sequence" VALUES('participants',1);
COMMIT;
