"""`leeway decide`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from ...assistant import acting, file_check
from ...assistant.assistant import Assistant
from ...assistant.decision import Decision
from ...assistant.decision import counter_offers as find_counter_offers
from ...assistant.file_check import FileCheck, Files
from ...assistant.recommend import usual_request
from ...assistant.storage.review import OlderVersionError
from ...assistant.storage.store import StoredAssistant
from ...assistant.wording import advice, changes_words
from ...common.errors import at
from ...common.words import count
from ...policies.consent.tc_string import check_cmp_id, check_vendor_list
from ...policies.reading import Declaration
from ...policies.services import services_called
from .. import verdict_tables
from ..options import db_option, person_option
from ..output import BAD_INPUT, note, print_rows, printable, progress
from ..policy_files import read_inputs
from ..prose_output import print_reports

EXIT_STATUS = {"accept": 0, "ask": 3, "reject": 4}
ROW_FORMATS = ("table", "json", "csv")
FEW = 100  # up to this many policies get counter-offers unasked, and a row each on a terminal
MANY = 20_000  # more take seconds


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, path_type=Path))
@click.option("--service", help="The name of a service whose files do not give one.")
@click.option(
    "--by",
    type=click.Choice(["policy", "service", "purpose", "change"]),
    help="A row for each policy (the default); service; TCF purpose, with its vendor ids; or "
    "change since the last version. Without it, a terminal gets an overview of more than "
    f"{FEW} policies.",
)
@click.option("--only", metavar="SERVICE", help="Print only the service with this id or name.")
@click.option(
    "--counter-offers/--no-counter-offers",
    default=None,
    help=f"Say what change would be accepted. On for up to {FEW} policies.",
)
@click.option("--check", is_flag=True, help="Exit by the worst verdict: 0 accept, 3 ask, 4 reject.")
@click.option("--no-store", is_flag=True, help="Keep nothing, not even in the history.")
@click.option("--replace-newer", is_flag=True, help="Store a vendor list in place of a newer one.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice([*ROW_FORMATS, "message", "tc-string"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results. `message` drafts one to each service with refused uses, and "
    "`tc-string` gives a consent tool the TC string for a vendor list.",
)
@click.option(
    "--cmp-id",
    type=int,
    help="For a TC string: the id under which IAB Europe registered your consent platform.",
)
@person_option
@db_option
def command(
    paths: tuple[Path, ...],
    service: str | None,
    by: str | None,
    only: str | None,
    counter_offers: bool | None,
    check: bool,
    no_store: bool,
    replace_newer: bool,
    output_format: str,
    cmp_id: int | None,
    person: str,
    db: Path | None,
) -> None:
    """Decide the policies in files, folders or standard input (-)."""
    _check_options(output_format, by, only, cmp_id)
    if not paths and sys.stdin.isatty():
        raise click.UsageError("name a policy file or a folder")
    declarations, errors = read_inputs(paths or [Path("-")], service)
    for error in errors:
        note(f"Error: {error}")
    if not declarations or (errors and cmp_id):
        sys.exit(BAD_INPUT)
    vendor_list = _vendor_list(declarations) if cmp_id else None
    policies = [policy for found in declarations.values() for policy in found.policies]
    wanted = services_called(only, policies) if only else None
    if len(policies) > MANY:
        note(f"Deciding {len(policies):,} policies...")
    me = StoredAssistant(db, person)
    checked = _decide(me, declarations, not (errors or no_store), replace_newer)
    if wanted:
        checked = checked.only(wanted)
    decisions = checked.decisions
    in_words = output_format == "table" and not (by or only)
    prose = checked.reports if in_words else []
    listed = [one for one in decisions if not (prose and one.policy.details.quotes)]
    offers = len(listed) <= FEW if counter_offers is None else counter_offers
    if offers:
        find_counter_offers(listed)  # The rows read them one by one, which would be slow.
    gives_overview = in_words and len(listed) > FEW and not counter_offers and sys.stdout.isatty()
    if vendor_list and cmp_id:
        _print_tc_string(vendor_list, decisions, cmp_id)
    elif output_format == "message":
        _print_messages(me.assistant, decisions, offers)
    elif gives_overview:
        verdict_tables.print_overview(me.assistant, listed)
    else:
        rows = replace(checked, decisions=listed)
        _print_rows(me.assistant, rows, by or "policy", output_format, offers)
    print_reports(prose)
    if listed or not prose:
        _print_totals(me, checked)
        if output_format in ROW_FORMATS and not gives_overview:
            _print_advice(me.assistant)
    if errors:
        note("Nothing was stored, since not every file could be read.")
        sys.exit(BAD_INPUT)
    if check:
        sys.exit(EXIT_STATUS[checked.verdict])


def _check_options(
    output_format: str, by: str | None, only: str | None, cmp_id: int | None
) -> None:
    if by and output_format not in ROW_FORMATS:
        raise click.UsageError(f"--format {output_format} has no rows, so leave out --by")
    if output_format != "tc-string":
        if cmp_id is not None:
            raise click.UsageError("--cmp-id goes with --format tc-string")
    elif only:
        raise click.UsageError("a TC string is for a whole vendor list, so leave out --only")
    elif cmp_id is None:
        raise click.UsageError(
            "only a consent platform (CMP) that is registered with IAB Europe may issue a TC "
            "string; give its id with --cmp-id"
        )
    else:
        check_cmp_id(cmp_id)


def _vendor_list(declarations: Files) -> Declaration:
    if len(declarations) > 1:
        raise click.UsageError("a TC string is for one vendor list; name only that file")
    [(name, declaration)] = declarations.items()
    with at(name):
        check_vendor_list(declaration)
    return declaration


def _decide(me: StoredAssistant, files: Files, store: bool, replace_newer: bool) -> FileCheck:
    if not store:
        return file_check.preview(me, files)
    try:
        checked = file_check.keep(me, files, replace_newer)
    except OlderVersionError as error:
        note(f"{error}.")
        if sys.stdin.isatty() and click.confirm("Use the older list in its place?", err=True):
            return _decide(me, files, store, replace_newer=True)
        note("Nothing was stored. To use the older list all the same, pass --replace-newer.")
        return file_check.preview(me, files)
    if checked.left_out:
        note("A file that does not name its service is not stored. Name it with --service.")
    return checked


def _print_rows(
    assistant: Assistant, checked: FileCheck, by: str, output_format: str, offers: bool
) -> None:
    decisions, vocabulary = checked.decisions, assistant.vocabulary
    if by == "service":
        rows = verdict_tables.service_rows(assistant, decisions, nested=output_format == "json")
    elif by == "purpose":
        rows = acting.vendor_lists(decisions)
    elif by == "change":
        rows = [verdict_tables.change_row(change, vocabulary) for change in checked.changes]
    else:
        is_slow = offers and len(decisions) > FEW
        shown = progress(decisions, len(decisions), "Counter-offers") if is_slow else decisions
        rows = [verdict_tables.policy_row(one, output_format, offers, vocabulary) for one in shown]
    print_rows(rows, output_format)
    if decisions and not rows:
        note("Nothing changed since the last version." if by == "change" else "No TCF vendors.")


def _print_tc_string(vendor_list: Declaration, decisions: Sequence[Decision], cmp_id: int) -> None:
    text, switches = acting.tc_string(vendor_list, decisions, cmp_id)
    click.echo(text)
    note(
        f"The string grants {switches.granted_pairs:,} of the {switches.accepted_pairs:,} accepted "
        "pairs of a vendor and a purpose, and no other. Only a consent platform that is registered "
        f"with IAB Europe as number {cmp_id} may issue it."
    )


def _print_messages(assistant: Assistant, decisions: Sequence[Decision], offers: bool) -> None:
    services = defaultdict(list)
    for decision in decisions:
        services[decision.policy.service_key].append(decision)
    drafts = (acting.draft_message(one, assistant.vocabulary, offers) for one in services.values())
    if text := "\n----\n\n".join(filter(None, drafts)):
        click.echo("\n".join(map(printable, text.splitlines())))
        note("Leeway sends nothing. Add your name, and send it yourself.")
    else:
        note("There is nothing to write: no rejected use can be refused.")


def _print_totals(me: StoredAssistant, checked: FileCheck) -> None:
    tally = Counter(decision.verdict for decision in checked.decisions)
    services = {decision.policy.service_key for decision in checked.decisions}
    note(
        f"{count(tally.total(), 'policy', 'policies')} of {count(len(services), 'service')}: "
        f"{tally['accept']:,} accepted, {tally['reject']:,} rejected, {tally['ask']:,} to ask."
    )
    policies = (decision.policy for decision in checked.decisions)
    for label, term in me.assistant.vocabulary.mistaken_labels(policies).items():
        note(f"{label} is not a term in the vocabulary; did you mean {term}?")
    if checked.changes:
        note(changes_words(checked.changes))
    if not me.assistant.answers:
        note(f"{me.name} has given no answers yet. Run `leeway serve` or `leeway learn`.")


def _print_advice(assistant: Assistant) -> None:
    if request := usual_request(assistant.vocabulary):
        offer = assistant.recommend(request)
        note(f"Electricity readings, should an energy supplier ask for them: {advice(offer)}.")
