"""W3C DPV consent records and receipts in JSON-LD: one policy for each process and purpose.

No `@context` is fetched. Keys match by their local name, whatever their prefix.
"""

import math
import re
from collections.abc import Iterator
from typing import Any

from ...common.documents import MAX_DEPTH, Pairs, load_json
from ...common.errors import LeewayError, quoted
from ..details import Details, LegalBasis
from ..order import longest
from ..policy import NO_PURPOSE, Policy
from .base import MAX_NAME, VAGUE, Source, as_link, as_list, as_name, legal_basis, mapping
from .tcf import TRACKING

NAME = "W3C DPV consent record"
KIND = "dpv"
PARTS = ("hasProcess", "hasPersonalDataHandling", "hasRecordOfActivity")
PARTIES = ("hasDataController", "hasDataProcessor", "hasDataSubject")
OUTSIDERS = (
    "hasRecipientThirdParty",
    "hasRecipientDataController",
    "hasThirdParty",
    "hasJointDataControllers",
)
DATA = ("hasPersonalData", "hasData")
USE = ("hasPurpose", "hasRecipient", "hasStorageCondition", "hasProcessing", *DATA, *OUTSIDERS)
CONTROLS = ("hasConsentControl", "hasRight")
FACTS = (*USE, *PARTIES, *CONTROLS, "hasLegalBasis")
GENERIC = {"Purpose", "PersonalData", "Data", "Concept", "Class", "NamedIndividual"}
OF_THE_DPV = r"(?:(?:dpv[\w-]*|pd):|https?://(?:w3id\.org|(?:www\.)?w3\.org/ns)/dpv\S*[#/])?(\w+)"
MAX_STEPS = 1_000_000  # references and inheritance can multiply a small record

Node = dict[str, list[Any]]


def recognises(source: Source) -> bool:
    signs = [
        r'has(Purpose|Process|PersonalData|DataController)"\s*+:',
        'Consent(?<=[:#]Consent)(Record|Receipt)"',
    ]
    return source.is_json and any(re.search(sign, source.text) for sign in signs)


def read(source: Source) -> Iterator[Policy]:
    record = _Record(source)
    processes = enumerate(list(record.processes()) or [{}], 1)
    policies = (policy for n, one in processes for policy in record.policies(f"Process {n}", one))
    return iter(dict.fromkeys(policies))


class _Record:
    def __init__(self, source: Source) -> None:
        self.source, self.steps = source, 0
        self.named: dict[str, Node] = {}  # all that the record says of each id
        self.parts: set[str] = set()  # the ids that are referred to as a part of another node
        self.top = as_list(load_json(source.text, self._make_node))

    def _make_node(self, pairs: Pairs) -> Node:
        """Every value becomes a list, so a repeated key loses nothing."""
        node: Node = {}
        for key, value in pairs:
            if key != "@context":
                wrapped = isinstance(value, dict) and (value.get("list") or value.get("set"))
                node.setdefault(_local(key), []).extend(wrapped or as_list(value))
        if name := _id(node):
            for key, values in node.items():
                self.named.setdefault(name, {}).setdefault(key, []).extend(values)
        self.parts.update(_id(part) for part in _values(node, *PARTS))
        return node

    def node(self, value: Any) -> Node:
        """A value is a term, a reference or an object."""
        bare = value if isinstance(value, dict) else {"id": [value]}
        node = self.named.get(_id(bare), bare)
        self.spend(sum(map(len, node.values())))
        return node

    def spend(self, steps: int, depth: int = 0) -> None:
        self.steps += steps + 1
        if self.steps > MAX_STEPS or depth > MAX_DEPTH:
            raise LeewayError("its references run in a circle or repeat too much; split the record")

    def processes(self) -> Iterator[Node]:
        yield from self._below({"graph": self.top}, {}, 0)

    def _below(self, node: Node, inherited: Node, depth: int) -> Iterator[Node]:
        """The processes within a node, each with the facts of the nodes around it."""
        for key, values in node.items():
            for value in values:
                if key in PARTS:
                    yield from self._within(self.node(value), inherited, depth, is_part=True)
                elif isinstance(value, dict) and (not _id(value) or _id(value) not in self.parts):
                    yield from self._within(value, inherited, depth, is_part=False)

    def _within(self, node: Node, inherited: Node, depth: int, is_part: bool) -> Iterator[Node]:
        facts = {key: inherited.get(key, []) + node.get(key, []) for key in FACTS}
        self.spend(sum(map(len, facts.values())), depth)
        complete = node.get("hasPurpose") and _values(node, *DATA)
        if complete or (not _values(node, *PARTS) and (is_part or _values(node, *USE))):
            yield facts
        yield from self._below(node, facts, depth + 1)

    def policies(self, place: str, process: Node) -> Iterator[Policy]:
        controllers = [self.node(one) for one in _values(process, "hasDataController")]
        service = " and ".join(dict.fromkeys(filter(None, map(_name, controllers))))
        source_id = " ".join(dict.fromkeys(filter(None, map(_id, controllers)))) or None
        purposes = self.purposes(place, process)
        data = set(self.terms(place, "data", _values(process, *DATA)))
        if not (purposes and data):
            self.source.note(place, f"it names no {'data' if purposes else 'purpose'}")
        purposes = purposes or {NO_PURPOSE: ()}
        days, passed_on = self.retention(place, process), self.passed_on(process)
        effects = self.processing(place, process)
        if "tracking" in effects:
            purposes.setdefault(TRACKING, ())
        if "profiling" in effects:
            data = (data or {VAGUE["data"]}) | {"interest_profile"}
        if "disclosure" in effects:
            passed_on = True
        elif "unknown" in effects:
            passed_on = passed_on or None
        basis, link = self.legal_basis(process), self.link(process)
        for purpose, remarks in purposes.items():
            third_party = purpose == "data_sale" or passed_on
            details = Details(basis, remarks=remarks, link=link)
            yield Policy(
                service, purpose, data, days, third_party, source_id=source_id, details=details
            )

    def purposes(self, place: str, process: Node) -> dict[str, tuple[str, ...]]:
        """Our purposes, each with a remark if the record names only a broader one."""
        purposes: dict[str, tuple[str, ...]] = {}
        for value in _values(process, "hasPurpose"):
            terms = self.terms(place, "purposes", [value])
            name = _local(_id(value))[:MAX_NAME] or "a broad purpose"
            remark = f"The record names {name}, which in the DPV includes this use."
            for term in terms:
                if len(terms) == 1:
                    purposes[term] = ()
                else:
                    purposes.setdefault(term, (remark,))
        return purposes

    def processing(self, place: str, process: Node) -> set[str]:
        """What the operations add: disclosure, tracking, profiling, nothing or unknown."""
        effects: set[str] = set()
        for operation in map(self.node, _values(process, "hasProcessing")):
            table = mapping("dpv", "processing")
            known = {one for kind in _kinds(operation) for one in table.get(kind.casefold(), ())}
            if not known:
                name = quoted(_local(_id(operation)))
                self.source.note(place, f"{name} is not a known kind of processing")
            effects |= known or {"unknown"}
        return effects

    def legal_basis(self, process: Node) -> LegalBasis | None:
        """A process's own basis comes last, after any that it inherits."""
        for node in map(self.node, reversed(_values(process, "hasLegalBasis"))):
            for name in _values(node, "id", "type", "broader"):
                if basis := legal_basis("dpv", _local(_id(name))):
                    return basis
        return None

    def link(self, process: Node) -> str | None:
        controls = map(self.node, _values(process, *CONTROLS))
        places = (_id(place) for control in controls for place in _values(control, "isExercisedAt"))
        return next(filter(None, map(as_link, places)), None)

    def terms(self, place: str, tree: str, values: list[Any]) -> list[str]:
        """Our terms for the DPV's. A record's own term counts as all its nearest ancestors."""
        terms: list[str] = []
        for value in values:
            found: list[str] = []
            seen, waiting = set(), [value]
            while waiting:
                node = self.node(waiting.pop())
                if (name := _id(node)) and name in seen:
                    continue
                seen.add(name)
                parents = _values(node, "type", "broader", "subClassOf")
                parents = [parent for parent in parents if _local(_id(parent)) not in GENERIC]
                known = mapping("dpv", tree).get(_dpv_term(name).casefold(), ())
                if not (known or parents):
                    known = (self.source.unknown(place, tree, _local(name) or _name(node)),)
                found += known
                waiting += [] if known else parents
            terms += found or [self.source.unknown(place, tree, _local(_id(value)))]
        return list(dict.fromkeys(terms))

    def retention(self, place: str, process: Node) -> float | None:
        """The longest time of any storage condition, plus the time that deleting may take."""
        storage: list[float | None] = []
        deletion: list[float | None] = []
        for condition in map(self.node, _values(process, "hasStorageCondition")):
            kinds = _kinds(condition)
            durations = map(self.node, _values(condition, "hasDuration"))
            times = [self._days(place, duration) for duration in durations]
            if "StorageDuration" in kinds:
                storage += times or [None]
            elif "StorageDeletion" in kinds:
                deletion += times
            else:
                storage += times
        if not storage or None in storage + deletion:
            return None
        return max(map(longest, storage)) + max(map(longest, deletion), default=0)

    def _days(self, place: str, duration: Node) -> float | None:
        kinds = _kinds(duration)
        if kinds & {"EndlessDuration", "UntilEventDuration"}:
            return math.inf
        text = " or ".join(map(_id, _values(duration, "value", "hasXSDDuration"))) or _id(duration)
        if "IndeterminateDuration" in kinds:
            return None
        if not re.search("[A-Za-z]", text):
            self.source.note(place, "its storage duration is not a length of time")
            return None
        return self.source.retention(place, text)

    def passed_on(self, process: Node) -> bool | None:
        """The controller, its processors and the person are not third parties."""
        recipients = [self.node(one) for one in _values(process, "hasRecipient")]
        parties = {_id(party) for party in _values(process, *PARTIES)} - {""}
        if _values(process, *OUTSIDERS):
            return True
        if not recipients:
            return None
        return any(
            "ThirdParty" in _kinds(one)
            or not (
                _id(one) in parties
                or _dpv_term(_id(one)) == "DataController"
                or _kinds(one) & {"DataProcessor", "DataSubProcessor", "DataSubject"}
            )
            for one in recipients
        )


def _values(node: Node, *keys: str) -> list[Any]:
    return [value for key in keys for value in node.get(key, ())]


def _id(value: Any) -> str:
    """The id of a node, or the text of a literal."""
    if isinstance(value, dict):
        return as_name(next(iter(value.get("id", ())), None))
    return as_name(value)


def _name(node: Node) -> str:
    for label in _values(node, "hasName", "legalName", "name", "prefLabel", "label", "title"):
        if text := _id(
            label["value"][0] if isinstance(label, dict) and label.get("value") else label
        ):
            return text
    return re.sub(r"^\w+:(?![/ ])", "", _id(node))


def _kinds(node: Node) -> set[str]:
    return {_dpv_term(_id(value)) for value in _values(node, "id", "type", "broader")}


def _local(name: str) -> str:
    return re.split("[:#/@]", name)[-1]


def _dpv_term(name: str) -> str:
    """The local name, if the name is the DPV's and not the record's own."""
    match = re.fullmatch(OF_THE_DPV, name[:200])
    return match[1] if match else ""
