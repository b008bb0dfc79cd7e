"""`leeway recommend`."""

from pathlib import Path

import click

from ...assistant.recommend import usual_request
from ...assistant.results import offer_dict
from ...assistant.storage.store import StoredAssistant
from ...assistant.wording import advice
from ...common.errors import LeewayError
from ..options import db_option, format_option, person_option
from ..output import note, print_rows
from ..policy_files import read_inputs

MANY = 4000  # more take over a second


@click.command()
@click.argument("request", required=False, type=click.Path(allow_dash=True, path_type=Path))
@format_option
@person_option
@db_option
def command(request: Path | None, output_format: str, person: str, db: Path | None) -> None:
    """Recommend a level of detail, with its reward, for each policy in a file.

    Without a file, for an energy supplier that keeps electricity readings for 90 days.
    """
    declarations, errors = read_inputs([request] if request else [], None)
    if errors:
        raise errors[0]
    me = StoredAssistant(db, person)
    if request:
        policies = [policy for found in declarations.values() for policy in found.policies]
        if len(policies) > MANY:
            note(f"Weighing {len(policies):,} policies at each level...")
        offers = me.recommend_many(policies)
    elif usual := usual_request(me.assistant.vocabulary):
        policies, offers = [usual], [me.assistant.recommend(usual)]
    else:
        raise LeewayError("your vocabulary is not the built-in one; give the request as a file")
    rows = [
        {"service": policy.service, "purpose": policy.purpose}
        | ({"advice": advice(offer)} if output_format == "table" else offer_dict(offer))
        | {"reasons": offer.basis.reasons}
        for policy, offer in zip(policies, offers, strict=True)
    ]
    print_rows(rows, output_format)
    if any(offer.level for offer in offers):
        note("Levels 1 to 4 still show when someone is home, and even level 5 shows a little.")
