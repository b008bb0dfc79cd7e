"""The API's routes for a person's preferences, hard limits and presets."""

from ...assistant.storage.store import StoredAssistant
from ...policies.stated import presets
from . import replies as gives
from . import requests as takes
from .calls import ME, endpoint


@endpoint(f"GET {ME}/vocabulary", gives.Vocabulary)
def get_vocabulary(me: StoredAssistant) -> gives.Vocabulary:
    """List the purposes and data types that the person's rules and policies can name."""
    return gives.Vocabulary.of(me.assistant.vocabulary)


@endpoint(f"GET {ME}/rules", gives.Rules)
def list_rules(me: StoredAssistant) -> gives.Rules:
    """List the preferences and hard limits, with their ids."""
    settings = me.settings
    return gives.Rules(
        rules=[gives.Rule.of(rule, settings.vocabulary_in_use) for rule in settings.rules]
    )


@endpoint(f"POST {ME}/rules", gives.Review)
def add_rule(me: StoredAssistant, body: takes.NewRule) -> gives.Review:
    """Add one preference or hard limit."""
    return gives.Review.of(me.state(body.values()))


@endpoint(f"DELETE {ME}/rules/<rule>", gives.Review)
def remove_rule(me: StoredAssistant, rule: str) -> gives.Review:
    """Remove one preference or hard limit."""
    return gives.Review.of(me.state([], remove=[me.settings.rule(rule)]))


@endpoint(f"GET {ME}/presets", gives.Presets)
def list_presets(me: StoredAssistant) -> gives.Presets:
    """List the presets."""
    offered = presets(me.assistant.vocabulary)
    return gives.Presets(presets=[gives.Preset.of(name, one) for name, one in offered.items()])


@endpoint(f"POST {ME}/presets", gives.Review)
def use_preset(me: StoredAssistant, body: takes.Preset) -> gives.Review:
    """Use a preset, in place of another's preferences."""
    return gives.Review.of(me.use_preset(body.name))
