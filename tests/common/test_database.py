import sqlite3

import pytest

from leeway import Policy, StoredAssistant
from leeway.common import database
from leeway.common.database import Database, Schema
from leeway.common.errors import StorageError

FIRST, SECOND = "CREATE TABLE notes (text TEXT);", "ALTER TABLE notes ADD COLUMN mood TEXT;"


def test_migrations_keep_the_data_and_an_older_version_refuses_the_file(db, db_path):
    db.require(Schema("notes", first=FIRST))
    db.run("INSERT INTO notes VALUES ('kept')")
    with pytest.raises(StorageError, match="syntax error"):
        Database(db_path).require(
            Schema("notes", first=FIRST, failing="DROP TABLE notes; nonsense;")
        )
    Database(db_path).require(Schema("notes", first=FIRST, second=SECOND))
    assert dict(db.run("SELECT text, mood FROM notes")[0]) == {"text": "kept", "mood": None}
    with pytest.raises(StorageError, match="newer Leeway"):
        Database(db_path).require(Schema("notes", first=FIRST))


def test_a_file_that_is_no_database_is_left_alone(db_path):
    db_path.write_text("my diary\n" * 100)
    with pytest.raises(StorageError, match="not a database"):
        Database(db_path)
    assert db_path.read_text() == "my diary\n" * 100


def test_a_damaged_database(leeway, db_path):
    StoredAssistant(db_path).db.close()
    content = db_path.read_bytes()
    db_path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))
    result = leeway("history")
    assert result.exit_code == 2 and "restore a back-up" in result.stderr


def test_a_locked_database(db_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    me, other = StoredAssistant(db_path), sqlite3.connect(db_path)
    other.execute("BEGIN IMMEDIATE")
    with pytest.raises(StorageError, match="another program"):
        me.learn(Policy("Shop"), "no")
    other.rollback()
    me.learn(Policy("Shop"), "no")
    assert len(me.assistant.answers) == 1


def test_a_full_disk_loses_nothing(db):
    me = StoredAssistant(db)
    me.learn(Policy("Shop"), "no")
    db.run("PRAGMA max_page_count = 1")  # SQLite reports this limit as a full disk
    with pytest.raises(StorageError, match="free some space"):
        me.learn_many((Policy(f"Shop {number}"), "no") for number in range(500))
    assert me.assistant.answers == [(Policy("Shop"), "no")]


def test_a_database_that_others_could_read_is_made_private(tmp_path):
    (path := tmp_path / "open.db").touch()
    path.chmod(0o644)
    Database(path).run("CREATE TABLE secrets (text)")
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("open.db*")} == {0o600}


def test_a_commit_reaches_the_disk_itself_on_macos_too(db):
    assert db.run("PRAGMA fullfsync")[0][0] == 1
    assert db.run("PRAGMA synchronous")[0][0] == 2


def test_a_database_in_memory_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    db = Database(":memory:")
    db.run("CREATE TABLE notes (text)")
    db.erase_traces()
    assert list(tmp_path.iterdir()) == []
