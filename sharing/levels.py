"""The five levels of detail: 1 is the raw readings, 5 is one value per epoch.

From one level to the next, the number of values in an epoch falls by the same factor. Equal
steps in the paper's summarization α would leave most days unchanged.
"""

from ..common.errors import LeewayError, quoted

LEVELS = (1, 2, 3, 4, 5)


def check_level(level: float) -> int:
    if level not in LEVELS:
        raise LeewayError(
            f"the level is {quoted(level).removesuffix('.0')}; choose 1 (raw) to 5 (coarsest)"
        )
    return int(level)


def clusters(level: int, readings_per_epoch: int) -> int:
    """How many values an epoch keeps at a level: 96, 31, 10, 3 or 1 of 96."""
    check_level(level)
    if readings_per_epoch < 1:
        raise LeewayError("an epoch needs at least one reading")
    k = round(readings_per_epoch ** ((5 - level) / 4))
    return k if level == 1 else max(1, min(k, readings_per_epoch - 1))


def summarization(level: int, readings_per_epoch: int = 96) -> float:
    """α = 1 − k/T, the share of an epoch's values that a level gives up."""
    return 1 - clusters(level, readings_per_epoch) / readings_per_epoch
