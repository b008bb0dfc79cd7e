"""`leeway decide`."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ...assistant import results
from ...assistant.decision import Decision, overall
from ...assistant.prose_policies import ProsePolicies
from ...assistant.recommend import usual_request
from ...assistant.storage.review import OlderVersionError
from ...assistant.storage.store import Checked, StoredAssistant
from ...assistant.wording import advice, change_words, changes_words, offer_words
from ...common.words import count
from ...policies import Vocabulary
from ...policies.reading import Declaration
from ..options import db_option, format_option, person_option
from ..output import BAD_INPUT, note, print_rows, progress
from ..policy_files import read_inputs
from ..prose_output import print_reports

EXIT_STATUS = {"accept": 0, "ask": 3, "reject": 4}
FEW = 100  # up to this many policies get counter-offers unasked
MANY = 20_000  # more take seconds


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, path_type=Path))
@click.option("--service", help="The name of a service whose files do not give one.")
@click.option(
    "--by",
    type=click.Choice(["policy", "service", "purpose", "change"]),
    default="policy",
    show_default=True,
    help="A row for each policy; service; TCF purpose, with its vendor ids; or change since the "
    "last reading.",
)
@click.option(
    "--counter-offers/--no-counter-offers",
    default=None,
    help=f"Say what change would be accepted. On for up to {FEW} policies.",
)
@click.option("--check", is_flag=True, help="Exit by the worst verdict: 0 accept, 3 ask, 4 reject.")
@click.option("--no-store", is_flag=True, help="Keep nothing, not even in the history.")
@click.option("--replace-newer", is_flag=True, help="Store a vendor list in place of a newer one.")
@format_option
@person_option
@db_option
def command(
    paths: tuple[Path, ...],
    service: str | None,
    by: str,
    counter_offers: bool | None,
    check: bool,
    no_store: bool,
    replace_newer: bool,
    output_format: str,
    person: str,
    db: Path | None,
) -> None:
    """Decide the policies in files, folders or standard input (-)."""
    if not paths and sys.stdin.isatty():
        raise click.UsageError("name a policy file or a folder")
    declarations, errors = read_inputs(paths or [Path("-")], service)
    for error in errors:
        note(f"Error: {error}")
    if not declarations:
        sys.exit(BAD_INPUT)
    if (total := sum(len(found.policies) for found in declarations.values())) > MANY:
        note(f"Deciding {total:,} policies...")
    me = StoredAssistant(db, person)
    in_words = output_format == "table" and not _was_given("by")
    prose = ProsePolicies(me).preview_all(declarations.values()) if in_words else []
    decisions, changes = _decide(me, declarations, not (errors or no_store), replace_newer)
    words, offers = me.assistant.vocabulary, counter_offers
    rows: list[dict[str, Any]]
    if by == "service":
        rows = results.service_rows(decisions)
    elif by == "purpose":
        rows = results.vendor_lists(decisions)
    elif by == "change":
        rows = [
            {"service": c.policy.service, "purpose": c.policy.purpose, "change": c.kind}
            | {"what": "; ".join(change_words(c, words))}
            for c in changes
        ]
    else:
        listed = [one for one in decisions if not (prose and one.policy.details.quotes)]
        offers = len(listed) <= FEW if offers is None else offers
        slow = offers and len(listed) > FEW
        shown = progress(listed, len(listed), "Counter-offers") if slow else listed
        rows = [_row(decision, output_format, offers, words) for decision in shown]
    print_rows(rows, output_format)
    print_reports(prose)
    if decisions and not (rows or prose):
        note("Nothing changed since the last reading." if by == "change" else "No TCF vendors.")
    if rows or not prose:
        _summarize(me, Checked(decisions, changes))
    if errors:
        note("Nothing was stored, since not every file could be read.")
        sys.exit(BAD_INPUT)
    if check and decisions:
        sys.exit(EXIT_STATUS[overall(decision.verdict for decision in decisions)])


def _was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def _decide(
    me: StoredAssistant, declarations: Mapping[str, Declaration], store: bool, replace_newer: bool
) -> Checked:
    named = {name: found for name, found in declarations.items() if store and not found.unnamed}
    others = [
        p for name, found in declarations.items() if name not in named for p in found.policies
    ]
    if store and others:
        note("A file that does not name its service is not stored. Name it with --service.")
    checked = Checked([], [])
    if named:
        source = Path(next(iter(named))).name + (f" and {len(named) - 1} more" * (len(named) > 1))
        checked = _check(me, list(named.values()), source, replace_newer)
    unstored = me.assistant.decide_many(others)
    return Checked(checked.decisions + unstored, checked.changes)


def _check(
    me: StoredAssistant, files: list[Declaration], name: str, replace_newer: bool
) -> Checked:
    try:
        return me.check(files, name, replace_newer=replace_newer)
    except OlderVersionError as error:
        note(f"{error}.")
    if sys.stdin.isatty() and click.confirm("Use the older list in its place?", err=True):
        return me.check(files, name, replace_newer=True)
    note("Nothing was stored. To use the older list all the same, pass --replace-newer.")
    return Checked(me.assistant.decide_many(p for file in files for p in file.policies), [])


def _row(decision: Decision, output_format: str, offers: bool, words: Vocabulary) -> dict[str, Any]:
    if output_format == "json":
        return results.decision_dict(decision, offers)
    policy, offer = decision.policy, decision.counter_offer if offers else None
    change = offer_words(policy, offer, words) if offer else ""
    if output_format == "csv":
        return results.decision_cells(decision) | ({"counter_offer": change} if offers else {})
    reasons = "; ".join(decision.reasons) + (f". Accepted if it would {change}" if change else "")
    row = {"service": policy.service, "purpose": policy.purpose}
    return row | {"verdict": decision.verdict, "reasons": reasons}


def _summarize(me: StoredAssistant, checked: Checked) -> None:
    tally = Counter(decision.verdict for decision in checked.decisions)
    services = len(results.service_rows(checked.decisions))
    note(
        f"{count(tally.total(), 'policy', 'policies')} of {count(services, 'service')}: "
        f"{tally['accept']:,} accepted, {tally['reject']:,} rejected, {tally['ask']:,} to ask."
    )
    if checked.changes:
        note(changes_words(checked.changes))
    if not me.assistant.answers:
        note(f"{me.name} has given no answers yet. Run `leeway serve` or `leeway learn`.")
    if request := usual_request(me.assistant.vocabulary):
        note(f"Electricity readings: {advice(me.assistant.recommend(request))}.")
