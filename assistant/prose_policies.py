"""A stored person's prose policies: their reports, confirmations and corrections."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..common.errors import ConflictError
from ..policies.declaration import Declaration
from ..policies.prose.corrections import Correction
from ..policies.prose.personal import with_confirmation, with_correction
from ..policies.prose.policy_text import interpretation_id
from .deciding.judge import Verdict
from .policy_report import PolicyReport
from .storage.prose import as_held, find_prose, held_prose
from .storage.store import StoredAssistant


@dataclass(frozen=True)
class ProsePolicies:
    """A `service` is a service's id, such as its site's domain, or its name."""

    me: StoredAssistant

    def services(self) -> dict[str, str]:
        """The name of each service whose policy is stored, under its id."""
        policies = (source.declaration.policies[0] for source in self.me.sources.prose())
        return {policy.service_key: policy.service for policy in policies}

    def verdicts(self) -> dict[str, Verdict]:
        """Today's verdict on each stored policy as a whole, under its service's id."""
        return {
            source.declaration.policies[0].service_key: source.verdict
            for source in self.me.sources.prose()
        }

    def report(self, service: str) -> PolicyReport:
        """Today's report on a stored policy, compared with its version before."""
        with self.me.db.snapshot():
            source = find_prose(self.me.sources, service)
            previous = self.me.sources.previous(source)
            return PolicyReport(self.me.assistant, source.declaration, previous)

    def preview(self, declaration: Declaration) -> PolicyReport:
        """The report that a policy would get, compared with the stored version. Stores nothing."""
        [report] = self.preview_all([declaration])
        return report

    def preview_all(self, files: Iterable[Declaration]) -> list[PolicyReport]:
        """A report for each service that has prose among the files."""
        prose = [file for file in files if file.is_prose]
        if not prose:
            return []
        with self.me.db.snapshot():
            assistant, sources = self.me.assistant, self.me.sources
            reports = [PolicyReport(assistant, file) for file in prose if file.unnamed]
            for new in as_held([file for file in prose if not file.unnamed], sources):
                held = held_prose(sources, new.only_service or "")
                reports.append(PolicyReport(assistant, new, held.declaration if held else None))
        return reports

    def confirm(self, service: str, reading: str, confirmed: bool = True) -> PolicyReport:
        """Confirm what a report showed, by its `reading` id, or take that back."""
        with self.me.db.transaction():
            source = find_prose(self.me.sources, service)
            if confirmed and reading != interpretation_id(source.declaration):
                raise ConflictError("the policy or its reading has changed; look at it again")
            self.me.amend(source, with_confirmation(source.declaration, confirmed))
            return self.report(service)

    def correct(self, service: str, sentence: str, correction: Correction | None) -> PolicyReport:
        """Say what a sentence means, by its id. None removes the correction."""
        with self.me.db.transaction():
            source = find_prose(self.me.sources, service)
            self.me.amend(source, with_correction(source.declaration, sentence, correction))
            return self.report(service)
