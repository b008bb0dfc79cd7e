"""Presets are found by the names that the pages show."""

import pytest

from leeway import LeewayError, StoredAssistant


def test_a_preset_is_found_in_any_letter_case(tmp_path):
    typed, exact = (StoredAssistant(tmp_path / "leeway.db", name) for name in ("typed", "exact"))
    typed.use_preset("Everyday")
    exact.use_preset("everyday")
    assert typed.settings.preferences
    assert typed.settings.to_dict() == exact.settings.to_dict()
    with pytest.raises(LeewayError, match="a preset is guarded, everyday or open"):
        typed.use_preset("Daily")
