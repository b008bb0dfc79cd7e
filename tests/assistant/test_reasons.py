"""Every claim in a reason is checked against the stored answers."""

import math
import re
from collections import Counter
from dataclasses import replace

import pytest

from leeway import HardLimit, Policy, Preference, StoredAssistant, Vocabulary
from leeway.assistant.explaining.phrases import request_words
from leeway.datasets.people import simulated_people
from leeway.datasets.requests import synthetic_requests
from leeway.datasets.rule_followers import rule_followers
from leeway.policies import breaks, satisfies
from leeway.policies.order import demand, longest, no_worse, passed_on
from leeway.policies.wording import duration, limit_words, preference_words

VOCABULARY = Vocabulary.built_in()
PURPOSES = {VOCABULARY.label(term): term for term in VOCABULARY.purposes}
DATA = {VOCABULARY.label(term): term for term in VOCABULARY.data}
DAYS = {duration(days): days for days in range(3651)}
PEOPLE = [*rule_followers(5, "reasons"), *simulated_people(2, "reasons")]
covers, overlap = VOCABULARY.purposes.covers, VOCABULARY.purposes.overlap


def one_of(labels):
    return "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))


def reveals(policy, term):
    return not VOCABULARY.exposing(term).isdisjoint(policy.data)


def clauses(text):
    """For each clause: what it says of this policy, and what makes another request "such"."""
    purpose, data = one_of(PURPOSES), one_of(DATA)
    silent = r" \(it does not say how long\)"
    pattern = re.compile(
        rf"(asks for|may reveal) your ({data})|(is|may be) for ({purpose})"
        rf"|is not (?:just )?for ((?:(?:{purpose})(?:, | or )?)+)"
        rf"|(?:keeps|may keep) the data longer than (one session|[\d,.]+ \w+)(?:{silent})?"
        r"|(?:wants|may want) readings finer than level (\d)|keeps the data for ever"
        rf"|may keep the data for ever{silent}|passes the data on"
        r"|may pass the data on \(it does not say who else gets it\)"
    )
    assert set(pattern.sub("", text).replace(",", "").split()) <= {"and"}, text
    return list(pattern.finditer(text))


def meets(policy, clause):
    """None: the clause does not show the rule's limit, so other requests cannot be checked."""
    if clause[2]:
        return reveals(policy, DATA[clause[2]])
    if clause[4]:
        return overlap(PURPOSES[clause[4]], policy.purpose)
    if clause[5]:
        excepted = re.findall(one_of(PURPOSES), clause[5])
        return not any(covers(PURPOSES[label], policy.purpose) for label in excepted)
    if clause[6]:
        return longest(policy.retention_days) > DAYS[clause[6]]
    if clause[7]:
        return VOCABULARY.has_readings(policy) and policy.level < int(clause[7])
    if clause[0] == "passes the data on" or "who else" in clause[0]:
        return passed_on(policy)
    return None


def check_tally(policy, text, said, some, total, answers):
    found = clauses(text)
    for clause in found:
        assert meets(policy, clause) is not False
        if "how long" in clause[0] or "who else" in clause[0]:
            assert (policy.retention_days if "long" in clause[0] else policy.third_party) is None
        elif clause[6] or "passes" in clause[0]:
            assert (policy.retention_days if clause[6] else policy.third_party) is not None
        elif "for ever" in clause[0]:
            assert policy.retention_days == float("inf")
    if all(meets(policy, clause) for clause in found):
        such = [(p, a) for p, a in answers if all(meets(p, clause) for clause in found)]
        stated = [
            [(p, a) for p, a in such if getattr(p, field) is not None]
            for field in ("retention_days", "third_party")
        ]
        tallies = [(sum(a == said for _, a in each), len(each)) for each in (such, *stated)]
        assert (int(some), int(total)) in tallies, text


def check_citation(policy, relation, said, words, answers):
    cited = [p for p, a in answers if a == said and request_words(p, VOCABULARY) == words]
    asked = demand(policy, VOCABULARY)
    if relation == "asks no more than":
        cited = [other for other in cited if no_worse(policy, other, VOCABULARY)]
    elif relation in ("asks at least as much as", "may ask as much as"):
        assert relation[0] == "m" or None not in (policy.retention_days, policy.third_party)
        cited = [
            other
            for other in cited
            if overlap(policy.purpose, other.purpose) and asked.at_least(demand(other, VOCABULARY))
        ]
    elif relation in ("is like", "asks for some of the same data as"):
        cited = [other for other in cited if asked.data & demand(other, VOCABULARY).data]
    if relation in ("is like", "has a purpose like that of"):
        branch = VOCABULARY.purposes.path(policy.purpose)[-1]
        cited = [other for other in cited if covers(branch, other.purpose)]
    assert cited


def check(reason, decision, me):
    """Fails for a claim that is false, or of no known form. Returns the form."""
    policy, settings = decision.policy, me.settings
    answers = [(one.policy, one.answer) for one in me.answers.standing()]
    yeses = [other for other, said in answers if said == "yes"]
    if found := re.fullmatch(r"(.+); you said (\w+) to (\d+) of (\d+) such requests?", reason):
        check_tally(policy, *found.groups(), answers)
        return "tally"
    if found := re.fullmatch(r"(.+?) a request to which you said (\w+): (.+)", reason):
        check_citation(policy, *found.groups(), answers)
        assert decision.verdict != {"yes": "reject", "no": "accept"}.get(found[2])
        return "citation"
    if found := re.fullmatch(r"you answered (\w+) to this policy", reason):
        assert (policy, found[1]) in answers
    elif found := re.fullmatch(r"breaks your hard limit: (.+)", reason):
        broken = [one for one in settings.limits if breaks(policy, one, VOCABULARY)]
        assert found[1] in [limit_words(one, VOCABULARY) for one in broken]
    elif found := re.fullmatch(r"stays within your preference: (.+)", reason):
        met = [one for one in settings.preferences if satisfies(policy, one, VOCABULARY)]
        assert found[1] in [preference_words(one, VOCABULARY) for one in met]
    elif found := re.fullmatch(r"goes beyond your preference: (.+)", reason):
        unmet = [one for one in settings.preferences if not satisfies(policy, one, VOCABULARY)]
        assert found[1] in [preference_words(one, VOCABULARY) for one in unmet]
    elif found := re.fullmatch(r"takes in your (.+), to which you have not yet said yes", reason):
        for label in re.findall(one_of(DATA), found[1]):
            assert reveals(policy, DATA[label])
            assert not any(reveals(other, DATA[label]) for other in yeses)
    elif found := re.fullmatch(
        r"wants readings at level (\d); you have said yes to none .+", reason
    ):
        assert policy.level == int(found[1])
        as_fine = [p for p in yeses if VOCABULARY.has_readings(p) and p.level <= policy.level]
        assert all(p.reward > policy.reward and reason.endswith("pay") for p in as_fine)
    elif found := re.fullmatch(r"is for (.+), which you have not been asked about", reason):
        assert covers(PURPOSES[found[1]], policy.purpose)
        assert not any(covers(PURPOSES[found[1]], other.purpose) for other, _ in answers)
    else:
        assert (reason, decision.verdict) == ("is not settled by your answers so far", "ask")
        return "no claim"
    return "other"


@pytest.mark.parametrize("person", PEOPLE, ids=lambda person: person.name)
def test_every_claim_is_true_and_every_verdict_names_a_rule_or_an_answer(person, db):
    me, asked = StoredAssistant(db), synthetic_requests(50, person.name)
    me.learn_many(
        [(policy, person.answer(policy)) for policy in asked],
        preferences=[Preference("payment", {"contact", "financial"}, 365, True)],
        limits=[HardLimit(purpose="assessment", retention_days=365)],
    )
    others = [replace(p, service="Another") for p in synthetic_requests(120, "reasons")]
    forms = Counter()
    for decision in me.assistant.decide_many([*asked[:10], *others]):
        own = [check(reason, decision, me) for reason in decision.reasons]
        assert set(own) != {"no claim"} and own
        forms.update(own)
    assert forms["citation"] > 30


def test_an_open_policy_names_the_preference_that_it_goes_beyond(db):
    me = StoredAssistant(db)
    research = [Policy("A lab", "research", {"weight"}, days, False) for days in range(1, 11)]
    me.learn_many(
        [(policy, "yes") for policy in research],
        preferences=[Preference("payment", {"name"}, 30, False)],
        caution="careful",
    )
    decision = me.decide(Policy("A shop", "payment", {"name"}, math.inf, True))
    assert decision.verdict == "ask"
    assert decision.reasons[0].startswith("goes beyond your preference: Any service may use your")


def test_a_little_more_than_a_year_is_not_called_a_year():
    assert [duration(days) for days in (365, 368, 90, 91, 731, 4320)] == [
        "1 year", "368 days", "3 months", "91 days", "731 days", "11.8 years"
    ]  # fmt: skip


def test_an_earlier_no_is_named_even_before_the_model_may_decide(db):
    me = StoredAssistant(db)
    me.learn(Policy("A", "research", {"name"}, 30, False), "no")
    assert me.decide(Policy("B", "research", {"name"}, 90, False)).reasons == [
        "asks at least as much as a request to which you said no: "
        "your name for research, kept for 30 days"
    ]
