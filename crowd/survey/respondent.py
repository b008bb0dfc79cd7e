"""One person's way through a survey: pick a level, then send one report for each question.

The level is final, and is charged before any noise is drawn. So no one is sent back to draw
again, and no report reaches the server that the ledger has not counted. Each browser draws
noise of its own, so it asks before it sends, and only the first to ask may.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...common.errors import LeewayError
from ..participants import Participant
from .file import Level
from .ledger import Account, Loss
from .store import REPORT, Surveys

NO_MONEY = "The survey has no money left to pay you."
HELD = "The rest of the survey's money is set aside for people who are answering. Try again later."
NO_KEY = "This browser needs your personal key."


@dataclass(frozen=True)
class Offer:
    level: Level
    loss: Loss
    affordable: bool  # within the respondent's privacy budget
    funded: bool  # within the survey's money


class Respondent:
    """A participant in a survey, at one browser."""

    def __init__(self, surveys: Surveys, participant: Participant, browser: str) -> None:
        self.surveys, self.db, self.participant = surveys, surveys.db, participant
        self.project, self.design = participant.project, surveys.design(participant.project)
        self.identity, self.browser = participant.identity, browser

    def account(self) -> Account | None:
        """None unless the account is known to be theirs."""
        account = self.surveys.ledger.account(self.identity)
        return account if self._is_owner() else None

    def personal_key(self) -> str | None:
        key = self.surveys.owners.key(self.identity)
        return key if self._is_owner() else None

    def level(self) -> int | None:
        sql = "SELECT level FROM responses WHERE participant = ?"
        rows = self.db.run(sql, [self.participant.id])
        return rows[0]["level"] if rows else None

    def offers(self) -> list[Offer]:
        if not (account := self.account()):
            return []
        money = self._money_left() - self._held()
        losses = map(self.design.loss, range(len(self.design.file.levels)))
        return [
            Offer(level, loss, account.affords(loss), level.cents <= money)
            for level, loss in zip(self.design.file.levels, losses, strict=True)
        ]

    def refusal(self) -> str | None:
        """Why they may not go on. The reason may pass, so they can ask again."""
        with self.db.transaction():
            if (level := self.level()) is not None:
                return self._cannot_pay(self.design.file.levels[level].cents)
            self.surveys.people.turn_away(self.participant, reason := self._reason())
        return reason

    def pick(self, level: int) -> None:
        """Charge the ledger and set the pay aside. A second pick changes nothing."""
        with self.db.transaction():
            if self.level() is not None or self.refusal():
                return
            if level not in range(len(offers := self.offers())):
                raise LeewayError("Choose one of the levels.")
            if not offers[level].funded:
                raise LeewayError("The survey can no longer pay for that level.")
            if self.surveys.people.touch(self.participant):
                self.surveys.ledger.charge(self.identity, offers[level].loss)
                if not self.project.by_invitation:
                    self.surveys.owners.add(self.identity, self.browser)
                until = time.time() + 60 * self.design.file.hold_minutes
                row = [self.participant.id, self.project.id, level, until]
                self.db.run("INSERT INTO responses VALUES (?, ?, ?, ?, NULL, NULL)", row)

    def may_send(self, draw: str) -> bool:
        """True only for the first draw that asks. `draw` is a random name, and says nothing."""
        sql = """UPDATE responses SET draw = :draw
                 WHERE participant = :id AND coalesce(draw, :draw) = :draw RETURNING 1"""
        return bool(self.db.run(sql, {"draw": draw[:100], "id": self.participant.id}))

    def send(self, reports: Sequence[int]) -> None:
        """Store the reports and the pay. Only the first sending counts."""
        with self.db.transaction():
            if (level := self.level()) is None:
                raise LeewayError("Choose a level first.")
            used, file = self.design.mechanisms[level], self.design.file
            if len(reports) != len(used) or any(
                report not in range(mechanism.table.shape[1])
                for report, mechanism in zip(reports, used, strict=True)
            ):
                raise LeewayError("That is not a whole report. This page needs JavaScript.")
            pay = file.levels[level].cents
            if self.refusal() or not self.surveys.people.finish(self.participant, pay / 100):
                return
            late = self.surveys.is_closed(self.project)  # paid as promised, but no longer counted
            self.db.run(
                "UPDATE responses SET held_until = NULL, reports = ? WHERE participant = ?",
                [None if late else np.array(reports, REPORT).tobytes(), self.participant.id],
            )
            sql = "UPDATE surveys SET paid = paid + ? WHERE project = ? RETURNING paid"
            [[paid]] = self.db.run(sql, [pay, self.project.id])
            if file.cents - paid < min(level.cents for level in file.levels if level.protects):
                self.surveys.close(self.project)

    def _is_owner(self) -> bool:
        """Ask after reading: an account that was not there before may be another's by now."""
        return self.project.by_invitation or self.surveys.owners.admit(self.identity, self.browser)

    def _reason(self) -> str | None:
        if self.surveys.is_closed(self.project):
            return "The survey has closed."
        if not (offers := self.offers()):
            return NO_KEY
        if not self._invited():
            return "This survey asks only some people, and you are not among them this time."
        pay = [offer.level.cents for offer in offers if offer.affordable and offer.level.protects]
        if not pay:
            return "This survey needs more of your lifetime privacy budget than you have left."
        return self._cannot_pay(min(pay))

    def _cannot_pay(self, cents: int) -> str | None:
        left = self._money_left()
        return NO_MONEY if cents > left else HELD if cents > left - self._held() else None

    def _invited(self) -> bool:
        sql = """SELECT NOT EXISTS (SELECT 1 FROM invitations WHERE project = :id)
                 OR EXISTS (SELECT 1 FROM invitations WHERE project = :id AND identity = :who)"""
        who = {"id": self.project.id, "who": self.identity}
        return bool(self.db.run(sql, who)[0][0])

    def _money_left(self) -> int:
        return self.design.file.cents - self.surveys.paid(self.project)

    def _held(self) -> int:
        """The cents that are set aside for others."""
        sql = """SELECT level FROM responses
                 WHERE project = ? AND held_until > ? AND participant != ?"""
        others = self.db.run(sql, [self.project.id, time.time(), self.participant.id])
        return sum(self.design.file.levels[level].cents for [level] in others)
