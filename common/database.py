"""The SQLite file: private to its owner, durable on commit, migrated on opening."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from .errors import StorageError
from .files import replacing

Parameters = Sequence[Any] | Mapping[str, Any]
IN_MEMORY = Path(":memory:")  # SQLite's name for a database without a file
BUSY_SECONDS = 10
QUICK_TO_REWRITE = 16_000_000  # bytes
TO_REWRITE = 1  # the file's `user_version` while a rewrite is due
PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
ADVICE = {
    "SQLITE_BUSY": "another program is writing to it; try again when that has finished",
    "SQLITE_CORRUPT": "restore a back-up",
    "SQLITE_FULL": "free some space; nothing was changed",
    "SQLITE_READONLY": "let your account write to the file and its folder, or choose another",
    "SQLITE_NOTADB": "choose another file with --db, or restore a back-up",
}


class Schema:
    """One feature's tables, as the named steps that build them. Never edit a released one.

    A step is an SQL script, or a function that is given the database.
    """

    def __init__(self, name: str, **migrations: "str | Callable[[Database], None]") -> None:
        self.name, self.migrations = name, migrations


def default_path() -> Path:
    return user_data_path("leeway", appauthor=False) / "leeway.db"


def now() -> str:
    """The time as the database stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


class Database:
    """All threads share one connection, since waiting for a lock beats SQLite's retries."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = Path(path or default_path())
        self._lock = threading.RLock()
        self._ready: set[str] = set()
        if self.path != IN_MEMORY:
            self._create_file()
        with self._locked():
            self._connection = sqlite3.connect(
                self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            self._switch_to_wal()
            for pragma in PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
        self._make_private()  # only now is the file known to be a database

    def require(self, schema: Schema) -> None:
        """Bring a feature's tables up to date. Stores call this when they are made."""
        if schema.name in self._ready:
            return
        known, applied = schema.migrations.keys(), self._applied(schema)
        if applied - known:
            raise StorageError(f"{self.path}: written by a newer Leeway; upgrade Leeway to open it")
        if known - applied:
            import sqlite_utils  # imports pandas, so only when there is something to migrate

            migrations = sqlite_utils.Migrations(schema.name)
            for name, step in schema.migrations.items():
                run: Any = partial(self._migrate, step)
                migrations(name=name)(run)
            with self.transaction():
                migrations.apply(sqlite_utils.Database(self._connection, execute_plugins=False))
        # An open transaction could still be rolled back, and the new tables with it.
        if not self._connection.in_transaction:
            self._ready.add(schema.name)

    def run(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """Run one statement and return its rows. Outside a transaction it commits at once."""
        with self._locked():
            return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    def transaction(self) -> AbstractContextManager[None]:
        """Store all that is written inside, or none of it. A nested one joins the outer one."""
        return self._begin("BEGIN IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[None]:
        """All that is read inside shows the database at one moment. Nothing may be written."""
        return self._begin("BEGIN")

    def erase_traces(self) -> None:
        """After a deletion, leave none of the deleted rows in the file or its side files.

        SQLite has overwritten the rows already. A stray copy can remain in the unused part of a
        page from which it once moved a row, and only rewriting the file removes that. A large
        file would keep everyone waiting, so it is marked for `finish_erasing` instead.
        """
        if self.path != IN_MEMORY and self.path.stat().st_size > QUICK_TO_REWRITE:
            self.run(f"PRAGMA user_version = {TO_REWRITE}")
        else:
            self.run("VACUUM")
        self._empty_the_log()

    def finish_erasing(self) -> None:
        """Rewrite a file that `erase_traces` marked. The server does so before it listens."""
        if self.run("PRAGMA user_version")[0][0] == TO_REWRITE:
            self.run("VACUUM")
            self.run("PRAGMA user_version = 0")
            self._empty_the_log()

    def _empty_the_log(self) -> None:
        if self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
            raise StorageError(
                f"{self.path}: deleted, but another program still reads the old data; "
                "close it and delete again"
            )

    def back_up(self, path: str | Path) -> None:
        """Copy the whole database to a new file, even while others use it."""
        with replacing(path) as draft:
            self.run("VACUUM INTO ?", [str(draft)])

    def close(self) -> None:
        with self._locked():
            self._connection.close()

    def _create_file(self) -> None:
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not self.path.is_file():
                self.path.touch(0o600)  # SQLite gives its side files the same mode
        except OSError as error:
            raise StorageError(f"{self.path}: cannot be opened: {error.strerror}") from error

    @contextmanager
    def _begin(self, statement: str) -> Iterator[None]:
        with self._locked():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute(statement)
            with self._connection:
                yield

    def _migrate(self, step: "str | Callable[[Database], None]", helper: Any) -> None:
        if isinstance(step, str):
            helper.executescript(step)
        else:
            step(self)

    def _switch_to_wal(self) -> None:
        """Turn on write-ahead logging.

        Two programs that open a new file can both want the lock for this. SQLite does not wait
        for that lock, so this method retries.
        """
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _make_private(self) -> None:
        """Close the files to other accounts. A copied or hand-made file may be open to them."""
        real = self.path.resolve()
        for file in filter(Path.exists, (real, Path(f"{real}-wal"), Path(f"{real}-shm"))):
            try:
                if file.stat().st_mode & 0o077:
                    file.chmod(0o600)
            except OSError as error:
                raise StorageError(f"{file}: cannot be made private: {error.strerror}") from error

    def _applied(self, schema: Schema) -> set[str]:
        if not self.run("SELECT 1 FROM sqlite_master WHERE name = '_sqlite_migrations'"):
            return set()
        sql = "SELECT name FROM _sqlite_migrations WHERE migration_set = ?"
        return {row["name"] for row in self.run(sql, [schema.name])}

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Wait for the connection, and turn SQLite's failures into errors that give advice."""
        with self._lock:
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except sqlite3.DatabaseError as error:
                advice = ADVICE.get(error.sqlite_errorname, "check the file and its disk")
                raise StorageError(f"{self.path}: {error}; {advice}") from error
