"""A file's own text, changed to hold other effects."""

import json
from collections.abc import Sequence

from ruamel.yaml.nodes import Node

from planner.scenario.editing.source import Source, end_of, is_block, own_entries, resolved
from planner.scenario.effects.effect import Effect
from planner.scenario.files import yaml_text
from planner.scenario.schema import Army, Unit


def with_effects(text: str, before: Army, after: Army) -> str:
    """Only the lines of the effects that differ are touched. Those behind an alias are not, so check the result."""
    source = Source(text)
    units = own_entries(source.root)["units"][1]
    nodes = [source.root, *resolved(units).value]
    olds: list[Army | Unit] = [before, *before.units]
    news: list[Army | Unit] = [after, *after.units]
    for node, old, new in zip(nodes, olds, news, strict=True):
        if old.effects != new.effects and node is resolved(node):
            change_effects(source, node, old.effects, new.effects)
    return source.changed()


def change_effects(source: Source, mapping: Node, old: Sequence[Effect], new: Sequence[Effect]) -> None:
    entries = own_entries(mapping)
    key, value = entries.get("effects", (None, None))
    if key is None or value is None:
        key = next((entries[each][0] for each in ("models", "units", "army") if each in entries), mapping.value[-1][0])
        gap = source.next_line(key) if is_block(mapping) else ", "
        source.insert(key.start_mark.index, f"{source.key_text('effects')}:{_whole(source, mapping, key, new)}{gap}")
    elif is_block(value):
        _change_items(source, value.value, old, new)
    else:
        colon = source.text.index(":", end_of(key)) + 1
        source.replace(
            colon, max(end_of(value), colon) if value.value != "" else colon, _whole(source, mapping, key, new)
        )


def _whole(source: Source, mapping: Node, key: Node, effects: Sequence[Effect]) -> str:
    lines = [_line(each, source) for each in effects]
    if is_block(mapping) and lines:
        return "".join(f"{source.next_line(key)}  - {line}" for line in lines)
    return f" [{', '.join(lines)}]"


def _change_items(source: Source, items: list[Node], old: Sequence[Effect], new: Sequence[Effect]) -> None:
    """A new effect takes the place of one that goes, and so keeps the comments about it."""
    added = [_line(each, source) for each in new if each not in old]
    dashes = [source.text.rindex("-", 0, item.start_mark.index) for item in items]
    starts = [max(source.text.rfind(end, 0, dash) for end in "\r\n") + 1 for dash in dashes]
    for item, effect, dash, start in zip(items, old, dashes, starts, strict=True):
        line_end = source.line_end(end_of(item))
        if effect in new:
            continue
        if added:
            source.replace(dash, end_of(item), f"- {added.pop(0)}")
        elif remark := source.text[end_of(item) : line_end].strip():
            source.replace(dash, line_end, remark)
        else:
            source.replace(start - 1 - source.text.endswith("\r\n", 0, start), line_end, "")
    lead = source.newline + source.text[starts[-1] : dashes[-1]]
    source.insert(source.line_end(end_of(items[-1])), "".join(f"{lead}- {line}" for line in added))


def _line(effect: Effect, source: Source) -> str:
    data = effect.model_dump(mode="json", exclude_defaults=True)
    if source.is_json:
        return json.dumps(data, ensure_ascii=False)
    return " ".join(map(str.strip, yaml_text({"effects": [data]}).splitlines()[1:])).removeprefix("- ")
