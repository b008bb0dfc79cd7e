"""What the tests of a stored assistant share."""

from leeway import Policy, Preference
from leeway.policies.declaration import Declaration

SHOP = Policy("Shop", "payment", {"credit_card", "name"}, 90, False)


WISH = Preference("payment", {"credit_card", "name"}, 90, False)


def check(me, *policies):
    return me.check(Declaration("", list(policies)), "file")


def verdict(me, policy):
    return me.assistant.decide(policy).verdict


def held(me):
    return [one.policy for one in me.sources.held()]
