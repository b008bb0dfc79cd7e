"""All that sharing stores for a person, as the plain records of an export.

A record is a release, unless it has the key "hashes" (a meter) or "hints" (a remembered layout).
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...common.database import Database
from ...common.errors import LeewayError, StorageError, quoted
from ..meters.remembered import RememberedLayouts
from .meters import Meters
from .store import SCHEMA, Draw, next_number, save_draw

Record = dict[str, Any]


def export_releases(db: Database, person: int) -> list[Record]:
    db.require(SCHEMA)
    layouts = RememberedLayouts(db, person)
    with db.transaction():
        meters = Meters(db, person).by_id
        hashes = defaultdict(list)
        sql = "SELECT meter, hash FROM meter_hashes JOIN meters ON id = meter WHERE person = ?"
        for meter, keyed_hash in db.run(sql + " ORDER BY hash", [person]):
            hashes[meter].append(keyed_hash)
        records = []
        for row in db.run("SELECT * FROM releases WHERE person = ? ORDER BY rowid", [person]):
            records.append(json.loads(row["content"]))
            if row["meter"] is not None:
                records[-1] |= {"meter": meters[row["meter"]].name, "channel": row["channel"]}
        for meter in meters.values():
            fields = {"is_named": bool(meter.is_named), "id_kind": meter.id_kind, "key": meter.key}
            records.append({"name": meter.name, **fields, "hashes": hashes[meter.id]})
        return records + layouts.records()


def import_releases(db: Database, person: int, records: Sequence[Record]) -> None:
    """Add exported records after any that the person has. Nothing is added if one is damaged."""
    db.require(SCHEMA)
    layouts = RememberedLayouts(db, person)
    try:
        with db.transaction():
            meters = _import_meters(db, person, [one for one in records if "hashes" in one])
            layouts.restore([one for one in records if "hints" in one])
            releases = [one for one in records if "hashes" not in one and "hints" not in one]
            _import_draws(db, person, releases, meters)
    except StorageError:
        raise
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise LeewayError(f"a release is damaged: {quoted(str(error))}") from error


def _import_meters(db: Database, person: int, records: Sequence[Record]) -> dict[str, int]:
    """The id that each meter has now, by its name in the export."""
    meters, ids = Meters(db, person), {}
    for record in records:
        name, id_kind, key = (str(record[field]) for field in ("name", "id_kind", "key"))
        ids[name] = meters.add(name, id_kind, key, bool(record["is_named"])).id
        rows = [[str(keyed_hash), ids[name]] for keyed_hash in record["hashes"]]
        db.run_many("INSERT OR IGNORE INTO meter_hashes VALUES (?, ?)", rows)
    return ids


def _import_draws(
    db: Database, person: int, records: Sequence[Record], meters: dict[str, int]
) -> None:
    numbers = sorted({int(record["number"]) for record in records})
    renumbered = {old: new for new, old in enumerate(numbers, next_number(db, person))}
    for record in records:
        content = {key: value for key, value in record.items() if key not in ("meter", "channel")}
        meter = meters[record["meter"]] if "meter" in record else None
        draw = Draw.from_content(content, meter, str(record.get("channel", "")))
        draw = replace(draw, number=renumbered[draw.number])
        save_draw(db, person, draw, content | {"number": draw.number})
