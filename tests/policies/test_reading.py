"""The contract that every format keeps, and Leeway's own format."""

import io
import json
import math
import re
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.common.tables import write_table
from leeway.policies import Policy, Vocabulary, fields
from leeway.policies.formats import (
    FORMATS,
    app_store,
    apple,
    dpv,
    fides,
    own,
    play,
    play_store,
    prose,
    tcf,
)
from leeway.policies.formats.base import MAPPINGS, mapping
from leeway.policies.reading import EXAMPLES, read_content, read_file

HERE = Path(__file__).parent / "samples"
SAMPLES = {
    apple: HERE / "app.xcprivacy",
    play: HERE / "play.csv",
    app_store: HERE / "app_store.txt",
    play_store: HERE / "play_store.txt",
    dpv: EXAMPLES / "specimen-tickets.jsonld",
    fides: EXAMPLES / "mock-recipes.yml",
    tcf: EXAMPLES / "fictional-vendors.json",
    own: EXAMPLES / "everyday-services.csv",
    prose: HERE / "maps.md",
}
VOCABULARY = Vocabulary.built_in()
each_format = pytest.mark.parametrize("reader", FORMATS, ids=lambda reader: reader.NAME)


SAYS_NOTHING_IS_COLLECTED = re.compile(
    rb"NSPrivacyCollectedDataTypes(</key>\s*<array\s*(/>|>\s*</array>)|\W+\[\s*\])"
    rb"|PSL_DATA_COLLECTION_COLLECTS_PERSONAL_DATA\W+false|not collect|No data collected",
    re.IGNORECASE,
)


def read(text):
    return read_content(text.encode(), "file").policies


def reads_or_refuses(content):
    with suppress(LeewayError):
        declaration = read_content(content, "file")
        if declaration.collects_nothing:  # an accept, so only for a file that says so outright
            assert re.search(SAYS_NOTHING_IS_COLLECTED, content), content
        assert all(policy.service for policy in declaration.policies)


@each_format
def test_a_format_is_recognised_from_its_content(reader):
    declaration = read_content(SAMPLES[reader].read_bytes(), "folder/upload.bin")
    assert declaration.format == reader.NAME
    assert declaration.policies and not declaration.notes
    assert not any(VOCABULARY.unknown(policy) or policy.context for policy in declaration.policies)
    assert declaration.unnamed == (reader in (apple, app_store, play_store, play, prose))


@each_format
def test_a_given_name_goes_only_to_policies_without_one(reader):
    bare, named = read_file(SAMPLES[reader]), read_file(SAMPLES[reader], " Mine ")
    services = ["Mine" if bare.unnamed else policy.service for policy in bare.policies]
    assert [policy.service for policy in named.policies] == services
    assert not named.unnamed


@each_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(reader, encoding):
    path = SAMPLES[reader]
    saved = ("\n" + path.read_text("utf-8")).replace("\n", "\r\n").encode(encoding)
    assert read_content(saved, path.name) == read_file(path)


@each_format
@given(st.data())
def test_a_damaged_file_is_read_or_refused(reader, data):
    pieces = re.split(rb"(\W)", SAMPLES[reader].read_bytes())
    filler = st.sampled_from(pieces) | st.binary(max_size=2)
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(pieces)))
        pieces[start : start + data.draw(st.integers(0, 6))] = data.draw(
            st.lists(filler, max_size=3)
        )
    reads_or_refuses(b"".join(pieces))


ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


@pytest.mark.parametrize("path", [p for p in sorted(EXAMPLES.iterdir()) if p.suffix != ".csv"])
@settings(max_examples=100)
@given(st.integers(0, 999), ANY_VALUE)
def test_a_value_of_the_wrong_kind_is_read_or_refused(path, index, value):
    document = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    places = list(slots(document))
    node, key = places[index % len(places)]
    node[key] = value
    reads_or_refuses(json.dumps(document).encode())


def test_the_examples_name_their_services_and_have_no_odd_entries():
    for declaration in map(read_file, EXAMPLES.iterdir()):
        assert declaration.policies and not (declaration.unnamed or declaration.notes)


@pytest.mark.parametrize("path", sorted(MAPPINGS.iterdir()), ids=lambda path: path.stem)
def test_mappings_lead_into_the_vocabulary(path):
    for table, terms in yaml.safe_load(path.read_text("utf-8")).items():
        tree = VOCABULARY.purposes if "urposes" in table else VOCABULARY.data
        if table == "features":
            assert set(terms) <= {*VOCABULARY.purposes, *VOCABULARY.data}
        elif table not in ("third_party", "processing", "legal_basis"):
            assert set(terms) <= set(tree)
    assert [len(mapping("apple", table)) for table in ("data", "purposes")] == [35, 6]


CLINIC = Policy("Clinic, Ltd", "diagnosis", {"weight", "heart_beat"}, 545, False)


@pytest.mark.parametrize(
    "text",
    [
        "service,purpose,data,retention_days,third_party\n"
        '"Clinic, Ltd",diagnosis,weight|heart_beat,545,no',
        "sep=;\nMy list\n\nThird Party;Data;Purpose;Service;Retention;Note\n;;;\n"
        "FALSE; Weight, Heart Beat ;Diagnosis;Clinic, Ltd;18 months;x\n",
        '{"service": "Clinic, Ltd", "purpose": "diagnosis", "data": ["weight", "heart_beat"],'
        ' "retentionDays": "P18M", "thirdParty": false}',
        "# service, purpose, data\n"
        "service: Clinic, Ltd\npolicies:\n- purpose: diagnosis\n  data: weight | heart beat\n"
        "  retention_days: 0545\n\xa0\xa0third_party:\xa0no\n  reward: n/a",
        "| Service * | Purpose? | Data | Retention | Third party? |\n|---|---|---|---|---|\n"
        "| Clinic, Ltd | diagnosis | weight; heart_beat | 545 | no |",
        ",service,purpose,data,retention_days,third_party" + "," * 300 + "\n#Health\n"
        "0,\"Clinic, Ltd\",diagnosis,\"['weight', 'heart_beat']\",545,False\n"
        ",Total,,,545,\nExported 2 Jan",
    ],
)
def test_our_own_format_as_people_write_it(text):
    assert read(text) == [CLINIC]


def test_a_list_of_purposes_is_a_policy_each():
    text = "service: A\npolicies:\n- service: a\n  purposes: [a, b]\n  data: c\n  notes:"
    assert [(p.purpose, p.data) for p in read(text)] == [("a", {"c"}), ("b", {"c"})]


def test_a_service_that_states_nothing_is_not_taken_for_a_footer():
    found = read("service,purpose,data\nTotal Energies,,\n# 1 Shop,a,\nTotal,a,b\nPrinted Books")
    assert [p.service for p in found] == ["Total Energies", "# 1 Shop", "Total", "Printed Books"]


def test_a_blank_beside_a_shared_field_is_not_stated():
    found = read("third_party: no\npolicies:\n- {purpose: a}\n- {purpose: a, third_party: null}")
    assert [policy.third_party for policy in found] == [False, None]


def test_a_blank_is_not_stated_and_zero_is_a_value():
    blank, zero = read("service,purpose,data,retention_days,third_party\nA,,,,\nA,,,0,0")
    assert (blank, zero) == (Policy("A"), Policy("A", retention_days=0, third_party=False))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("[]", "holds no policies"),
        ("service,purpose,data\n", "holds no policies"),
        ("Dear reader,\nhello", "not a policy file"),
        ('[{"purpose": "a"}, {"name": "x"}]', "policy 2: not a policy"),
        ("purpose,data,retension_days\nresearch,weight,9", "line 1: .*did you mean retention_days"),
        ("purpose,data,kept for (months)\nresearch,weight,9", "did you mean retention_days"),
        ("purpose,data,data2\nresearch,weight,location", "did you mean data"),
        ("purpose,data,data\nresearch,weight,location", "line 1: the column 'data' appears twice"),
        ("purpose,data,retention,retention_days\nresearch,weight,1,9", "are one field"),
        ("purpose,data\nresearch,weight,location", "line 2: more cells than columns"),
        ('purpose,data\nresearch,"weight\ndata_sale,location', "line 2: a quotation mark is never"),
        ("purpose,data,third_party\n\nresearch,weight,some", "line 3: third_party: 'some' is not"),
        ("purpose,data,retention_days\nresearch,weight,-1", "line 2: retention_days"),
        ('[{"purpose": "a"}, {"purpose": "a", "retention_days": NaN}]', "policy 2: retention_days"),
        ('{"purpose": "a", "retention_days": true}', "not a number"),
        ("purpose,data,\nresearch,weight,location", "line 2: 'location' has no heading"),
        (",purpose,data\nShop,research,weight", "line 2: 'Shop' has no heading"),
        ("service,purpose,data\nA,b,c\n,d,e", "line 3: no service, though others name theirs"),
        ("{purpose: a, data: name, location}", "'location' has no value; put"),
        ("data: [a]\npolicies: [{purpose: b, data: [c]}]", "policy 1: data differs from"),
        ("purpose: a\npurposes: [b]", "are one field"),
        ("purpose,data,purpose 2\na,b,c", "did you mean purpose"),
        ("purpose: a\npolicies:\n\t- data: b", "line 3: .*spaces, not tabs"),
        ('{"data": "location", "data": "weight"}', "'data' appears twice"),
        ("data: location\ndata: weight", "line 2: the key 'data' appears twice"),
        (json.dumps({"data": list(map(str, range(501)))}), "more than 500 data types"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_gets_its_place_and_cause(text, message):
    with pytest.raises(LeewayError, match=f"^file: .*{message}"):
        read(text)


POLICIES = st.builds(
    Policy,
    service=st.text("=+-@'\",;| aé1\n", min_size=1).filter(str.strip),
    purpose=st.sampled_from(list(VOCABULARY.purposes)),
    data=st.sets(st.sampled_from(list(VOCABULARY.data))),
    retention_days=st.sampled_from([None, math.inf, 1.125]) | st.floats(0, 1e6),
    third_party=st.none() | st.booleans(),
    context=st.dictionaries(st.sampled_from("ab"), st.sampled_from("xy")),
    level=st.integers(1, 5),
    reward=st.just(2.375) | st.floats(0, 1e4),
    source_id=st.sampled_from([None, "007"]),
)


@given(st.lists(POLICIES, min_size=1, max_size=3))
def test_our_own_output_is_read_again(policies):
    table = io.StringIO()
    rows = [{**fields.policy_fields(policy), "verdict": "ask"} for policy in policies]
    write_table(table, rows, ["verdict", *fields.COLUMNS])
    assert read(table.getvalue()) == policies
    assert read(json.dumps([policy.to_dict() for policy in policies])) == policies
