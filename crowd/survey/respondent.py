"""One person's way through a survey: pick a level, then send one report for each question.

The level is final. The ledger is charged when the browser asks whether it may send, in the same
transaction that sets the pay aside. So no report reaches the server that the ledger has not
counted, and nothing is spent for a report that is not taken. Each browser draws noise of its own,
so a second browser may send only if the ledger is charged again.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Row

import numpy as np

from ...common.errors import LeewayError
from ..participants import Participant
from .file import Level
from .ledger import OVERDRAWN, Account, Loss
from .store import REPORT, Surveys

NO_MONEY = "The survey has no money left to pay you, so it cannot take your answers."
HELD = "The rest of the survey's money is set aside for people who are answering. Try again later."
NO_BUDGET = "This survey needs more of your lifetime privacy budget than you have left."
NO_KEY = "This browser needs your personal key."


@dataclass(frozen=True)
class LevelOffer:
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
        """Their privacy account, or None if this browser has not proved that it is theirs."""
        account = self.surveys.ledger.account(self.identity)
        return account if self._is_owner() else None

    def personal_key(self) -> str | None:
        key = self.surveys.owners.key(self.identity)
        return key if self._is_owner() else None

    def level(self) -> int | None:
        sql = "SELECT level FROM responses WHERE participant = ?"
        rows = self.db.run(sql, [self.participant.id])
        return rows[0]["level"] if rows else None

    def offers(self) -> list[LevelOffer]:
        account = self.account()
        if not account:
            return []
        money = self._money_left() - self._held()
        losses = map(self.design.loss, range(len(self.design.file.levels)))
        return [
            LevelOffer(level, loss, account.affords(loss), level.cents <= money)
            for level, loss in zip(self.design.file.levels, losses, strict=True)
        ]

    def refusal(self) -> str | None:
        """Why they may not go on, if there is a reason. It may be temporary."""
        with self.db.transaction():
            level = self.level()
            if level is not None:
                return self._cannot_send(level)
            reason = self._cannot_start()
            self.surveys.people.turn_away(self.participant, reason)
        return reason

    def pick(self, level: int) -> None:
        """Fix their level and set the pay aside. A second pick changes nothing."""
        with self.db.transaction():
            if self.level() is not None or self.refusal():
                return
            offers = self.offers()
            if level not in range(len(offers)):
                raise LeewayError("Choose one of the levels.")
            if not offers[level].funded:
                raise LeewayError("The survey can no longer pay for that level.")
            if not offers[level].affordable:
                raise LeewayError(OVERDRAWN)
            if self.surveys.people.touch(self.participant):
                self.surveys.ledger.charge(self.identity, Loss())  # This opens their account.
                if not self.project.by_invitation:
                    self.surveys.owners.add(self.identity, self.browser)
                self.db.run(
                    """INSERT INTO responses (participant, project, level, held_until, charged)
                       VALUES (?, ?, ?, ?, 0)""",
                    [self.participant.id, self.project.id, level, self._hold_end()],
                )

    def may_send(self, draw: str, again: bool = False) -> bool:
        """Charge the ledger for this draw, and say whether its reports may leave the browser.

        `draw` is a random name, and says nothing of the reports. Only the first draw may be
        sent, unless they choose to pay for another with `again`. If the survey has closed, they
        finish here, with their pay and without a charge.
        """
        draw = draw[:100]
        with self.db.transaction():
            level = self.level()
            if level is None or self.refusal():
                return False
            if self.surveys.is_closed(self.project):
                self._finish(level, None)
                return False
            if self._response()["draw"] not in (None, draw):
                if not (again and self.may_send_again()):
                    return False
                self.surveys.ledger.charge(self.identity, self.design.loss(level))
            self._charge_once(level)
            sql = "UPDATE responses SET draw = ?, held_until = ? WHERE participant = ?"
            self.db.run(sql, [draw, self._hold_end(), self.participant.id])
        return True

    def may_send_again(self) -> bool:
        """Whether their budget covers a second draw."""
        account, level = self.account(), self.level()
        return bool(account and level is not None and account.affords(self.design.loss(level)))

    def send(self, reports: Sequence[int]) -> None:
        """Store the reports and the pay. Only the first sending counts."""
        with self.db.transaction():
            level = self.level()
            if level is None:
                raise LeewayError("Choose a level first.")
            used = self.design.mechanisms[level]
            if len(reports) != len(used) or any(
                report not in range(mechanism.table.shape[1])
                for report, mechanism in zip(reports, used, strict=True)
            ):
                raise LeewayError("That is not a whole report. This page needs JavaScript.")
            if not self.refusal():
                is_late = self.surveys.is_closed(self.project)  # Paid as promised, but not counted.
                self._finish(level, None if is_late else reports)

    def finish_without_sending(self) -> None:
        """Finish with pay but no report, for someone whose charged draw was lost with a browser."""
        with self.db.transaction():
            level = self.level()
            if level is not None and self._response()["draw"] and not self.refusal():
                self._finish(level, None)

    def _finish(self, level: int, reports: Sequence[int] | None) -> None:
        file = self.design.file
        pay = file.levels[level].cents
        if not self.surveys.people.finish(self.participant, pay / 100):
            return
        if reports is not None:
            self._charge_once(level)
        self.db.run(
            "UPDATE responses SET held_until = NULL, reports = ? WHERE participant = ?",
            [None if reports is None else np.array(reports, REPORT).tobytes(), self.participant.id],
        )
        sql = "UPDATE surveys SET paid = paid + ? WHERE project = ? RETURNING paid"
        [[paid]] = self.db.run(sql, [pay, self.project.id])
        if file.cents - paid < min(level.cents for level in file.levels if level.protects):
            self.surveys.close(self.project)

    def _response(self) -> Row:
        sql = "SELECT draw, charged FROM responses WHERE participant = ?"
        return self.db.run(sql, [self.participant.id])[0]

    def _charge_once(self, level: int) -> None:
        if not self._response()["charged"]:
            self.surveys.ledger.charge(self.identity, self.design.loss(level))
            sql = "UPDATE responses SET charged = 1 WHERE participant = ?"
            self.db.run(sql, [self.participant.id])

    def _hold_end(self) -> float:
        return time.time() + 60 * self.design.file.hold_minutes

    def _cannot_send(self, level: int) -> str | None:
        """Since they picked the level, the money may have run out or their budget been spent."""
        if reason := self._cannot_pay(self.design.file.levels[level].cents):
            return reason
        if self._response()["charged"] or self.surveys.is_closed(self.project):
            return None
        account = self.surveys.ledger.account(self.identity)
        return None if account.affords(self.design.loss(level)) else NO_BUDGET

    def _is_owner(self) -> bool:
        """Call this after loading the account, since a stranger may open it in between."""
        return self.project.by_invitation or self.surveys.owners.admit(self.identity, self.browser)

    def _cannot_start(self) -> str | None:
        if self.surveys.is_closed(self.project):
            return "The survey has closed."
        offers = self.offers()
        if not offers:
            return NO_KEY
        if not self._invited():
            return "This survey asks only some people, and you are not among them this time."
        pay = [offer.level.cents for offer in offers if offer.affordable and offer.level.protects]
        if not pay:
            return NO_BUDGET
        return self._cannot_pay(min(pay))

    def _cannot_pay(self, cents: int) -> str | None:
        left = self._money_left()
        if cents > left:
            return NO_MONEY
        if cents > left - self._held():
            return HELD
        return None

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
