"""The API's routes for deciding policies and files, and recommending levels."""

from ...assistant import file_check
from ...assistant.prose_policies import ProsePolicies
from ...assistant.storage import drafts
from ...assistant.storage.drafts import Checked
from ...assistant.storage.store import StoredAssistant
from ...policies import wire
from ...policies.reading import read_content
from . import replies as gives
from . import requests as takes
from .calls import ME, Prepared, endpoint


@endpoint(f"POST {ME}/decide", gives.Decision)
def decide(me: StoredAssistant, query: takes.Deciding, body: wire.Policy) -> Prepared:
    """Decide one policy, with a counter-offer."""
    draft = drafts.of_requests(me, [body.value()])
    reply = gives.Decision.on(draft.checked.decisions[0], counter_offer=True)
    return Prepared(reply, draft if query.store else None)


@endpoint(f"POST {ME}/decide-batch", gives.Decisions)
def decide_batch(me: StoredAssistant, query: takes.Deciding, body: takes.Batch) -> Prepared:
    """Decide many policies, in their order."""
    draft = drafts.of_requests(me, body.values())
    return Prepared(gives.Decisions.on(draft.checked.decisions), draft if query.store else None)


@endpoint(f"POST {ME}/files", gives.Checked)
def decide_file(me: StoredAssistant, query: takes.Upload, content: bytes) -> Prepared:
    """Decide a file of any known format, in place of its source's last version."""
    declaration = read_content(content, query.name, query.service, query.address)
    if not query.store:
        seen = file_check.preview(me, {query.name: declaration})
        checked = Checked(seen.decisions, seen.changes)
        report = seen.reports[0] if seen.reports else None
        return Prepared(gives.Checked.of(me.assistant, checked, declaration, report), None)
    report = ProsePolicies(me).preview(declaration) if declaration.is_prose else None
    draft = drafts.of_files(me, [declaration], query.name, query.replace_newer)
    return Prepared(gives.Checked.of(me.assistant, draft.checked, declaration, report), draft)


@endpoint(f"POST {ME}/recommend", gives.Offer)
def recommend(me: StoredAssistant, query: takes.Deciding, body: wire.Policy) -> gives.Offer:
    """Recommend a level of detail for a request for readings."""
    return gives.Offer.of((me if query.store else me.assistant).recommend(body.value()))
