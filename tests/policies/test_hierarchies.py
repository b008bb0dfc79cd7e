"""A broad term of the DPV or of Fideslang means all that lies below it, as they publish it."""

import csv
import json

import pytest

from leeway.policies import Vocabulary
from leeway.policies.reading import read_content

VOCABULARY = Vocabulary.built_in()


def rows(shared, name):
    with (shared / "policies" / name).open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def meaning(document, tree):
    """Our terms for what a file declares, with all the terms below them."""
    declaration = read_content(json.dumps(document).encode(), "file")
    assert not declaration.notes
    policies = declaration.policies
    terms = {policy.purpose for policy in policies} if tree == "purposes" else policies[0].data
    return {low for term in terms for low in getattr(VOCABULARY, tree).below(term)}


def dpv_meaning(term, tree):
    process = {"hasPurpose": "dpv:PaymentManagement", "hasPersonalData": "pd:Name"}
    return meaning(
        process | {"hasPurpose" if tree == "purposes" else "hasPersonalData": term}, tree
    )


def fides_meaning(key, tree):
    declaration = {"data_use": "sales", "data_categories": "user.name"}
    declaration["data_use" if tree == "purposes" else "data_categories"] = key
    return meaning({"fides_key": "shop", "privacy_declarations": [declaration]}, tree)


@pytest.mark.parametrize(("tree", "name"), [("purposes", "purposes-2.3"), ("data", "pd-2.3")])
def test_a_dpv_term_includes_those_below_it(shared, tree, name):
    terms = [row for row in rows(shared, f"dpv/{name}.csv") if row["type"] == "class"]
    pairs = [(row["iri"], above) for row in terms for above in row["hasbroader"].split(";")]
    # The parent of RightsFulfilment is a legal basis, not a purpose.
    pairs = [pair for pair in pairs if pair[1] and not pair[1].endswith("#LegalObligation")]
    assert len(pairs) > 100
    for narrow, broad in pairs:
        assert set() < dpv_meaning(narrow, tree) <= dpv_meaning(broad, tree), (narrow, broad)


@pytest.mark.parametrize(("tree", "name"), [("purposes", "data_uses"), ("data", "data_categories")])
def test_a_fides_key_includes_those_below_it(shared, tree, name):
    keys = [
        row["fides_key"] for row in rows(shared, f"fides/{name}.csv") if "." in row["fides_key"]
    ]
    assert len(keys) > 40
    for key in keys:
        assert set() < fides_meaning(key, tree) <= fides_meaning(key.rpartition(".")[0], tree), key


@pytest.mark.parametrize("term", ["BloodType", "Tax", "Retina", "Tattoo", "TVViewingBehaviour"])
def test_a_narrow_dpv_term_is_not_a_whole_branch(term):
    assert len(dpv_meaning(f"pd:{term}", "data")) == 1


def test_an_unknown_key_below_user_is_unknown_rather_than_everything():
    declaration = {"data_use": "sales", "data_categories": ["user.shoe_size"]}
    system = {"fides_key": "shop", "privacy_declarations": [declaration]}
    [policy] = read_content(json.dumps(system).encode(), "file").policies
    assert policy.data == {"user_shoe_size"}
