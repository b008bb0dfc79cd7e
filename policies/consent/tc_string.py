"""The TC string of TCF 2.3: a core segment, and the segment of disclosed vendors."""

from base64 import urlsafe_b64encode
from collections.abc import Set
from datetime import UTC, date, datetime, time

from ...common.errors import LeewayError, quoted
from ..declaration import Declaration
from .switches import Switches

STRING_VERSION = 2
OLDEST_POLICY_VERSION = 4  # TCF 2.2; vendors ignore strings that were made under an older one
DISCLOSED_VENDORS = 1  # the segment's type
CMP_VERSION = 1
LANGUAGE = "EN"  # in which Leeway asked
NO_COUNTRY = "AA"  # Leeway does not know where the site's publisher is
CMP_IDS = range(2, 4096)


def check_cmp_id(cmp_id: object) -> None:
    if type(cmp_id) is not int or cmp_id not in CMP_IDS:
        raise LeewayError(
            "only a consent platform (CMP) that is registered with IAB Europe may issue a TC "
            f"string; give its id, from {CMP_IDS[0]} to {CMP_IDS[-1]}, not {quoted(cmp_id)}"
        )


def check_vendor_list(declaration: Declaration) -> None:
    if not declaration.is_vendor_list:
        raise LeewayError(f"a TC string needs a TCF vendor list; this is: {declaration.format}")
    if "flexible_purposes" not in declaration.facts:
        raise LeewayError("this list was stored without its legal bases; read it again")
    if declaration.version[0] == 2 or _policy_version(declaration) < OLDEST_POLICY_VERSION:
        raise LeewayError("this list is for a retired version of the TCF; use a version 3 list")
    if not declaration.version[1]:
        raise LeewayError("a TC string names its list, but this one has no vendorListVersion")


def encode_tc_string(
    switches: Switches, vendor_list: Declaration, cmp_id: int, day: date | None = None
) -> str:
    """`day` is the day of issue, today by default. The TCF allows no finer time."""
    check_cmp_id(cmp_id)
    check_vendor_list(vendor_list)
    midnight = datetime.combine(day or datetime.now(UTC).date(), time(), UTC)
    deciseconds = _number("the day", int(midnight.timestamp()) * 10, 36)
    core = [
        _number("the version", STRING_VERSION, 6),
        deciseconds,  # created
        deciseconds,  # last updated
        _number("the CMP id", cmp_id, 12),
        _number("the CMP version", CMP_VERSION, 12),
        "0" * 6,  # the consent screen
        _letters(LANGUAGE),
        _number("vendorListVersion", vendor_list.version[1], 12),
        _number("tcfPolicyVersion", _policy_version(vendor_list), 6),
        "1",  # specific to one service
        "1",  # non-standard texts: the person saw Leeway's words, not the TCF's
        _flags(switches.special_feature_opt_ins, 12),
        _flags(switches.purpose_consents, 24),
        _flags(switches.purpose_legitimate_interests, 24),
        "0",  # purpose 1 gets no special treatment
        _letters(NO_COUNTRY),
        _vendors(switches.vendor_consents),
        _vendors(switches.vendor_legitimate_interests),
        "0" * 12,  # the number of publisher restrictions
    ]
    disclosed = [_number("the type", DISCLOSED_VENDORS, 3), _vendors(switches.disclosed_vendors)]
    return f"{_base64(core)}.{_base64(disclosed)}"


def _policy_version(vendor_list: Declaration) -> int:
    return int(vendor_list.facts["tcf_policy_version"] or 0)


def _number(name: str, value: int, bits: int) -> str:
    if not 0 <= value < 2**bits:
        raise LeewayError(f"{name} is {value}, but a TC string holds at most {2**bits - 1}")
    return f"{value:0{bits}b}"


def _letters(code: str) -> str:
    return "".join(_number("a letter", ord(letter) - ord("A"), 6) for letter in code)


def _flags(ids: Set[int], length: int) -> str:
    return "".join("1" if number in ids else "0" for number in range(1, length + 1))


def _vendors(ids: Set[int]) -> str:
    """The highest id, then a flag for each id or a list of ranges, whichever is shorter."""
    highest = _number("a vendor's id", max(ids, default=0), 16)
    starts = sorted(number for number in ids if number - 1 not in ids)
    ends = sorted(number for number in ids if number + 1 not in ids)
    ranges = "".join(
        f"0{start:016b}" if start == end else f"1{start:016b}{end:016b}"
        for start, end in zip(starts, ends, strict=True)
    )
    flags = _flags(ids, max(ids, default=0))
    if 12 + len(ranges) < len(flags):
        return f"{highest}1{len(starts):012b}{ranges}"
    return f"{highest}0{flags}"


def _base64(fields: list[str]) -> str:
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 24)  # whole bytes and whole letters, so that no padding is needed
    return urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()
