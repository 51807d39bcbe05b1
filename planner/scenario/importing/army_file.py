"""The text of an imported army, with the audit's doubts as comments where a player would mend them."""

import textwrap

from planner.scenario.files import yaml_text
from planner.scenario.importing.audit import Audit
from planner.scenario.schema import Army

RECORD = "The import's own record, by which the next one tells your corrections from its own work. Leave it as it is."


def army_text(army: Army, audit: Audit) -> str:
    totals = audit.imported
    header = [
        f"Written by `warplan import`. Units: {len(army.units)}. Models: {totals.models}. Points: {totals.points}.",
        *([audit.credit] if audit.credit else []),
        "The units stand along the bottom edge of a full table. `warplan generate --armies` deploys them afresh.",
        *(f"Left out: {each.name} ({each.points} points): {each.reason}" for each in audit.left_out),
    ]
    if any(each.status == "draft" for each in audit.abilities):
        header.append(
            "Effects marked `draft` are the dataset's, unchecked. An import to this file keeps your corrections."
        )
    data = army.model_dump(mode="json", exclude_defaults=True, exclude={"units"})
    record = yaml_text({"imported": data.pop("imported")})
    opening = yaml_text({"format": army.format} | data | {"units": None})
    parts = []
    for unit in army.units:
        notes = [note for note in audit.notes if note.unit == unit.name and note.kind != "ignored"]
        comments = _comments([f"{note.kind.capitalize()}: {note.text}" for note in notes])
        entry = yaml_text({"units": [unit.model_dump(mode="json", exclude_defaults=True)]}).removeprefix("units:\n")
        parts.append(textwrap.indent(comments, "  ") + entry)
    return _comments(header) + opening + "\n".join([*parts, _comments([RECORD]) + record])


def _comments(lines: list[str]) -> str:
    return "".join(f"# {line}\n" for line in dict.fromkeys(lines))
