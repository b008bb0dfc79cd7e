BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'assistant','create_assistants','2027-01-02 11:57:52.986116+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'hub','create_hub','2027-01-02 11:57:53.133444+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'keys','create_keys','2027-01-02 11:57:53.136284+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'releases','create_releases','2027-01-02 11:57:53.528111+00:00');
CREATE TABLE answers (  -- replayed in order, so a later one overrides and can be undone
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            answer TEXT NOT NULL,
            also TEXT NOT NULL  -- other policies that the answer stands for
        );
INSERT INTO "answers" VALUES(1,1,'2027-01-02T11:57:52+00:00','{"service": "A website", "purpose": "customer_support", "data": ["email_address", "password", "phone_number", "support_requests"], "retention_days": null, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(2,1,'2027-01-02T11:57:52+00:00','{"service": "A measurement company", "purpose": "content_measurement", "data": ["browsing_history", "coarse_location", "device_details", "device_fingerprint", "fitness", "interest_profile", "ip_address", "user_id"], "retention_days": "forever", "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(3,1,'2027-01-02T11:57:52+00:00','{"service": "A pharmacy", "purpose": "delivery", "data": ["home_address", "medication", "name", "phone_number"], "retention_days": 365, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(4,1,'2027-01-02T11:57:52+00:00','{"service": "An advertising company", "purpose": "personalised_ads", "data": ["coarse_location", "ip_address", "precise_location", "user_input"], "retention_days": 90, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','yes','[]');
INSERT INTO "answers" VALUES(5,1,'2027-01-02T11:57:52+00:00','{"service": "An advertising company", "purpose": "basic_ads", "data": ["user_id"], "retention_days": "forever", "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(6,1,'2027-01-02T11:57:52+00:00','{"service": "A bank", "purpose": "legal_compliance", "data": ["home_address"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','yes','[]');
INSERT INTO "answers" VALUES(7,1,'2027-01-02T11:57:52+00:00','{"service": "An alarm company", "purpose": "home_security", "data": ["motion", "presence", "videos"], "retention_days": 60, "third_party": false, "context": {}, "level": 5, "reward": 0.14, "source_id": null}','yes','[]');
INSERT INTO "answers" VALUES(8,1,'2027-01-02T11:57:52+00:00','{"service": "A measurement company", "purpose": "personalised_content", "data": ["browsing_history", "device_fingerprint", "device_id", "interest_profile", "ip_address", "privacy_choices", "user_input"], "retention_days": null, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(9,1,'2027-01-02T11:57:52+00:00','{"service": "A research hospital", "purpose": "medical_research", "data": ["coarse_location", "date_of_birth", "gas_usage", "videos", "weight"], "retention_days": 365, "third_party": false, "context": {}, "level": 2, "reward": 0.45, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(10,1,'2027-01-02T11:57:52+00:00','{"service": "A fitness app", "purpose": "fitness_coaching", "data": ["accelerometer", "blood_pressure", "fitness", "sleep"], "retention_days": 270, "third_party": true, "context": {}, "level": 4, "reward": 0.69, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(11,1,'2027-01-02T11:57:52+00:00','{"service": "A measurement company", "purpose": "remembering_choices", "data": ["ad_interactions", "browsing_history", "calendar", "device_details", "device_id", "interest_profile", "ip_address", "privacy_choices", "user_id", "user_input"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(12,1,'2027-01-02T11:57:52+00:00','{"service": "A measurement company", "purpose": "audience_research", "data": ["device_id", "interest_profile", "precise_location", "privacy_choices", "user_id"], "retention_days": 90, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','yes','[]');
INSERT INTO "answers" VALUES(13,1,'2027-01-02T11:57:53+00:00','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 365, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}]');
INSERT INTO "answers" VALUES(14,1,'2027-01-02T11:57:53+00:00','{"service": "", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','yes','[{"service": "Seer A", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}, {"service": "Seer B", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}, {"service": "Seer C", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}]');
INSERT INTO "answers" VALUES(15,1,'2027-01-02T11:57:53+00:00','{"service": "Seer C", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
INSERT INTO "answers" VALUES(16,1,'2027-01-02T11:57:53+00:00','{"service": "Other lab", "purpose": "research", "data": ["weight"], "retention_days": 90, "third_party": false, "context": {"setting": "home"}, "level": 1, "reward": 0.0, "source_id": null}','maybe','[]');
INSERT INTO "answers" VALUES(17,2,'2027-01-02T11:57:53+00:00','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','yes','[]');
INSERT INTO "answers" VALUES(18,3,'2027-01-02T11:57:53+00:00','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','no','[]');
CREATE TABLE changes (  -- how each service's latest reading differs from the one before
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            kind TEXT NOT NULL,
            policy TEXT NOT NULL,
            before TEXT
        );
INSERT INTO "changes" VALUES(1,'/shop','better','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 365, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}');
CREATE TABLE decisions (  -- every automatic decision
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            at TEXT NOT NULL,
            policy TEXT NOT NULL,
            verdict TEXT NOT NULL,
            rule TEXT NOT NULL,
            reasons TEXT NOT NULL
        );
INSERT INTO "decisions" VALUES(1,1,'2027-01-02T11:57:53+00:00','{"service": "Fictional Ad Exchange", "purpose": "device_storage", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','reject','hard_limit','["breaks your hard limit: never my precise location"]');
INSERT INTO "decisions" VALUES(2,1,'2027-01-02T11:57:53+00:00','{"service": "Fictional Ad Exchange", "purpose": "ad_profiling", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','reject','hard_limit','["breaks your hard limit: never my precise location"]');
INSERT INTO "decisions" VALUES(3,1,'2027-01-02T11:57:53+00:00','{"service": "Fictional Ad Exchange", "purpose": "personalised_ads", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','reject','hard_limit','["breaks your hard limit: never my precise location"]');
INSERT INTO "decisions" VALUES(4,1,'2027-01-02T11:57:53+00:00','{"service": "Fictional Ad Exchange", "purpose": "ad_measurement", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 90, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','reject','hard_limit','["breaks your hard limit: never my precise location"]');
INSERT INTO "decisions" VALUES(5,1,'2027-01-02T11:57:53+00:00','{"service": "Fictional Ad Exchange", "purpose": "fraud_prevention", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 30, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','reject','hard_limit','["breaks your hard limit: never my precise location"]');
INSERT INTO "decisions" VALUES(6,1,'2027-01-02T11:57:53+00:00','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 300, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','accept','preference','["stays within your preference: Any service may use your weight for research and keep it up to 1 year, but not pass it on."]');
INSERT INTO "decisions" VALUES(7,1,'2027-01-02T11:57:53+00:00','{"service": "Stall", "purpose": "payment", "data": ["name"], "retention_days": 10, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','accept','preference','["stays within your preference: Any service may use your name for taking a payment and keep it up to 30 days, but not pass it on."]');
CREATE TABLE "keys" (
   "name" TEXT PRIMARY KEY,
   "value" TEXT NOT NULL
);
INSERT INTO "keys" VALUES('owner','sample');
INSERT INTO "keys" VALUES('researcher','sample');
INSERT INTO "keys" VALUES('cookies','sample');
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE,
            settings TEXT NOT NULL,
            revision BLOB  -- changes whenever the settings or the answers do
        );
INSERT INTO "people" VALUES(1,'me','{"preferences": [{"purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "service": null, "level": null}, {"purpose": "research", "data": ["weight"], "retention_days": 365, "third_party": false, "service": null, "level": null}], "limits": [{"data": "precise_location", "purpose": null, "retention_days": null, "third_party": false}], "vocabulary": null, "population": null, "model": "tolerance", "caution": "balanced"}',X'F18547C1DD37EAC4');
INSERT INTO "people" VALUES(2,'Émile','{"preferences": [], "limits": [], "vocabulary": null, "population": null, "model": "tolerance", "caution": "balanced"}',X'644154AED87C43C2');
INSERT INTO "people" VALUES(3,'émile','{"preferences": [], "limits": [], "vocabulary": null, "population": null, "model": "tolerance", "caution": "balanced"}',X'38B61B0BC4DCFD86');
CREATE TABLE releases (
            person INTEGER NOT NULL REFERENCES people(id) ON DELETE CASCADE,
            number INTEGER NOT NULL,  -- of the person's release; its homes have a row each
            first REAL NOT NULL,
            last REAL NOT NULL,
            content TEXT NOT NULL  -- JSON
        );
CREATE TABLE replies (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,  -- whom it is about
            token INTEGER NOT NULL REFERENCES tokens ON DELETE CASCADE,
            key TEXT NOT NULL,
            expires REAL NOT NULL,
            request TEXT NOT NULL,  -- a digest
            reply TEXT NOT NULL,
            UNIQUE (token, key)
        );
INSERT INTO "replies" VALUES(1,1,'once',100000000000.0,'5ae0970de55679301f02b9c250dbbdbe2458f9fd5a93022f4507cbe8faaa7a0a','{"service": "Stall", "purpose": "payment", "data": ["name"], "retention_days": 10, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null, "verdict": "accept", "rule": "preference", "probabilities": {"yes": 0.596320548829189, "maybe": 0.18185094155097506, "no": 0.22182850961983594}, "reasons": ["stays within your preference: Any service may use your name for taking a payment and keep it up to 30 days, but not pass it on."], "counter_offer": null}');
CREATE TABLE requests (  -- what services ask for today, with today's verdict
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            service TEXT NOT NULL,
            policy TEXT NOT NULL,
            source TEXT NOT NULL,
            verdict TEXT NOT NULL,
            was_accepted INTEGER NOT NULL,  -- an accept was taken back, and the person not yet told
            PRIMARY KEY (person, service, policy)
        ) WITHOUT ROWID;
INSERT INTO "requests" VALUES(1,'/gym','{"service": "Gym", "purpose": "fitness_coaching", "data": ["aura"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','request','ask',0);
INSERT INTO "requests" VALUES(1,'/lab','{"service": "Lab", "purpose": "research", "data": ["weight"], "retention_days": 300, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','app.xcprivacy','accept',0);
INSERT INTO "requests" VALUES(1,'/seer a','{"service": "Seer A", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','seers.csv','accept',0);
INSERT INTO "requests" VALUES(1,'/seer b','{"service": "Seer B", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','seers.csv','accept',0);
INSERT INTO "requests" VALUES(1,'/seer c','{"service": "Seer C", "purpose": "astrology", "data": ["date_of_birth"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','seers.csv','reject',0);
INSERT INTO "requests" VALUES(1,'/shop','{"service": "Shop", "purpose": "payment", "data": ["name"], "retention_days": 30, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','shop.csv','reject',0);
INSERT INTO "requests" VALUES(1,'/stall','{"service": "Stall", "purpose": "payment", "data": ["name"], "retention_days": 10, "third_party": false, "context": {}, "level": 1, "reward": 0.0, "source_id": null}','request','accept',0);
INSERT INTO "requests" VALUES(1,'tcf:90001','{"service": "Fictional Ad Exchange", "purpose": "ad_measurement", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 90, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','vendors.json','reject',0);
INSERT INTO "requests" VALUES(1,'tcf:90001','{"service": "Fictional Ad Exchange", "purpose": "ad_profiling", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','vendors.json','reject',0);
INSERT INTO "requests" VALUES(1,'tcf:90001','{"service": "Fictional Ad Exchange", "purpose": "device_storage", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','vendors.json','reject',0);
INSERT INTO "requests" VALUES(1,'tcf:90001','{"service": "Fictional Ad Exchange", "purpose": "fraud_prevention", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 30, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','vendors.json','reject',0);
INSERT INTO "requests" VALUES(1,'tcf:90001','{"service": "Fictional Ad Exchange", "purpose": "personalised_ads", "data": ["browsing_history", "device_id", "interest_profile", "ip_address", "precise_location"], "retention_days": 730, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90001"}','vendors.json','reject',0);
INSERT INTO "requests" VALUES(1,'tcf:90002','{"service": "Placeholder Page Counter", "purpose": "content_measurement", "data": ["device_details"], "retention_days": 14, "third_party": true, "context": {}, "level": 1, "reward": 0.0, "source_id": "90002"}','vendors.json','ask',0);
CREATE TABLE tokens (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            digest TEXT NOT NULL UNIQUE,
            person INTEGER UNIQUE REFERENCES people ON DELETE CASCADE,  -- NULL: a hub's token
            created TEXT NOT NULL
        );
INSERT INTO "tokens" VALUES(1,'b0f11e8cdf6b984b6121f8147f85d97463d8282dab0702724dbeb5eb783ffdaa',NULL,'2027-01-02T11:57:53+00:00');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX answers_of_person ON answers (person);
CREATE INDEX changes_of_service ON changes (person, service);
CREATE INDEX decisions_of_person ON decisions (person);
CREATE INDEX replies_of_person ON replies (person);
CREATE INDEX replies_by_age ON replies (expires);
CREATE INDEX releases_by_person ON releases (person, last);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',3);
INSERT INTO "sqlite_sequence" VALUES('answers',18);
INSERT INTO "sqlite_sequence" VALUES('decisions',7);
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
COMMIT;
