import pytest

from leeway import Policy
from leeway.common import words
from leeway.common.errors import LeewayError


def test_a_name_of_70000_combining_marks_is_never_normalised(monkeypatch):
    """Normalising takes time in the square of the number of marks."""
    name, lengths, normalize = "a" + "\u0301\u0316" * 35_000, [0], words.normalize
    monkeypatch.setattr(
        words, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    words.folded(name)
    with pytest.raises(LeewayError, match="characters"):
        Policy(name, "payment")
    assert max(lengths) <= words.MAX_NORMALIZED
