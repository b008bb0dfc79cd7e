"""Each respondent's lifetime privacy loss. Losses add up across questions and surveys.

An account is a keyed hash and three totals. It names no survey, and it outlives withdrawal.
"""

import json
from dataclasses import astuple, dataclass

import numpy as np

from ...common.database import Database, Schema
from ...common.errors import LeewayError


@dataclass(frozen=True)
class Loss:
    epsilon: float = 0.0
    delta: float = 0.0
    unprotected: int = 0  # answers sent with no noise, for which no ε holds

    def __str__(self) -> str:
        return f"ε = {self.epsilon:.4g}" + (f", δ = {self.delta:.3g}" if self.delta else "")


LIFETIME = Loss(20.0, 0.05)  # until the broker sets another
ROUNDING = 1 + 1e-12  # Losses that add up to the budget must not fail by a rounding error.
OVERDRAWN = "That level needs more privacy budget than you have left."


@dataclass(frozen=True)
class Account:
    budget: Loss
    spent: Loss

    @property
    def left(self) -> Loss:
        epsilon = self.budget.epsilon - self.spent.epsilon
        return Loss(max(epsilon, 0.0), max(self.budget.delta - self.spent.delta, 0.0))

    def affords(self, loss: Loss) -> bool:
        has_epsilon = self.spent.epsilon + loss.epsilon <= self.budget.epsilon * ROUNDING
        has_delta = self.spent.delta + loss.delta <= self.budget.delta * ROUNDING
        return has_epsilon and (has_delta or not loss.delta)


SCHEMA = Schema(
    "ledger",
    create_ledger="""
        CREATE TABLE ledger (
            identity TEXT PRIMARY KEY,
            epsilon REAL NOT NULL,
            delta REAL NOT NULL,
            unprotected INTEGER NOT NULL
        ) WITHOUT ROWID;
        CREATE TABLE lifetime_budget (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            epsilon REAL NOT NULL,
            delta REAL NOT NULL
        );
    """,
    add_owners="""
        ALTER TABLE ledger ADD COLUMN key TEXT;
        CREATE TABLE owners (
            identity TEXT NOT NULL REFERENCES ledger,
            browser TEXT NOT NULL,  -- a hash of its cookie
            PRIMARY KEY (identity, browser)
        ) WITHOUT ROWID;
    """,
)


class Ledger:
    def __init__(self, db: Database) -> None:
        db.require(SCHEMA)
        self.db = db

    def budget(self) -> Loss:
        rows = self.db.run("SELECT epsilon, delta FROM lifetime_budget")
        return Loss(*rows[0]) if rows else LIFETIME

    def set_budget(self, epsilon: float | None = None, delta: float | None = None) -> None:
        epsilon = self.budget().epsilon if epsilon is None else epsilon
        delta = self.budget().delta if delta is None else delta
        if not (0 < epsilon <= 10_000 and 0 <= delta < 1):
            raise LeewayError(
                "a budget has an ε above 0 and up to 10,000, and a δ from 0 to below 1"
            )
        self.db.run("REPLACE INTO lifetime_budget VALUES (1, ?, ?)", [epsilon, delta])

    def account(self, identity: str) -> Account:
        sql = "SELECT epsilon, delta, unprotected FROM ledger WHERE identity = ?"
        rows = self.db.run(sql, [identity])
        return Account(self.budget(), Loss(*rows[0]) if rows else Loss())

    def left(self, identities: np.ndarray) -> np.ndarray:
        """A row for each identity with the ε and δ that it has left. None may appear twice."""
        sql = """SELECT json_group_array(identity), json_group_array(epsilon),
                        json_group_array(delta) FROM ledger"""
        known, *spent = map(json.loads, self.db.run(sql)[0])
        _, asked, found = np.intersect1d(
            identities, np.array(known, str), assume_unique=True, return_indices=True
        )
        left = np.full((len(identities), 2), astuple(self.budget())[:2], float)
        left[asked] -= np.transpose(spent)[found]
        return left.clip(0)

    def summary(self) -> dict[str, float]:
        budget = self.budget()
        [[people, exposed]] = self.db.run("SELECT count(*), total(unprotected > 0) FROM ledger")
        limits = {"epsilon": budget.epsilon, "delta": budget.delta}
        return {**limits, "people": people, "ever_unprotected": int(exposed)}

    def charge(self, identity: str, loss: Loss) -> None:
        """Check and write in one transaction, so that two surveys cannot both take the rest."""
        with self.db.transaction():
            if not self.account(identity).affords(loss):
                raise LeewayError(OVERDRAWN)
            self.db.run(
                """INSERT INTO ledger VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET
                   epsilon = epsilon + excluded.epsilon, delta = delta + excluded.delta,
                   unprotected = unprotected + excluded.unprotected""",
                [identity, *astuple(loss)],
            )
