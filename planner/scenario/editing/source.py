"""YAML text with the place of every node in it, for changes that leave the rest as it was typed."""

import re
from collections import Counter
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

Entry = tuple[Node, Node]  # a key and its value
LINE_END = re.compile(r"\r\n|\r|\n")


class Alias(Node):
    """`*name` where it is written. Its value is the node that it stands for."""


class _Composer(Composer):
    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self.warn_double_anchors = False
        self.aliases: list[Alias] = []
        self.anchor_uses = Counter[str]()

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        node = super().compose_node(parent, index)
        if isinstance(event, AliasEvent):
            self.aliases.append(Alias(node.tag, node, event.start_mark, event.end_mark))
            return self.aliases[-1]
        self.anchor_uses[event.anchor] += 1
        return node


class Source:
    """Changes are gathered with `replace` and `insert`, at places in the text as it was read."""

    def __init__(self, text: str) -> None:
        yaml = YAML(typ="safe", pure=True)
        yaml.Composer = _Composer
        self.text, self.root = text, yaml.compose(text)
        self.aliases: list[Alias] = yaml.composer.aliases
        self.anchor_uses: Counter[str] = yaml.composer.anchor_uses
        self.newline = next(iter(LINE_END.findall(text)), "\n")
        self.is_json = not is_block(self.root) and self.root.value[0][0].style == '"'
        self._changes: list[tuple[int, int, str]] = []

    def replace(self, start: int, end: int, text: str) -> None:
        self._changes.append((start, end, text))

    def insert(self, at: int, text: str, *, first: bool = False) -> None:
        self._changes.insert(0 if first else len(self._changes), (at, at, text))

    def changed(self) -> str:
        parts, done = [], 0
        for start, end, text in sorted(self._changes, key=lambda change: change[:2]):
            parts += [self.text[done:start], text]
            done = end
        return "".join([*parts, self.text[done:]])

    def key_text(self, key: str) -> str:
        return f'"{key}"' if self.is_json else key

    def line_end(self, index: int) -> int:
        found = LINE_END.search(self.text, index)
        return found.start() if found else len(self.text)

    def next_line(self, key: Node) -> str:
        """A line break, and the indentation that lines up with the key."""
        return self.newline + re.sub(r"\S", " ", self.before(key))

    def before(self, node: Node) -> str:
        """On its line."""
        return self.text[node.start_mark.index - node.start_mark.column : node.start_mark.index]


def resolved(node: Node) -> Node:
    return node.value if isinstance(node, Alias) else node


def is_block(node: Node) -> bool:
    return isinstance(node, MappingNode | SequenceNode) and not node.flow_style


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def end_of(node: Node) -> int:
    """A block's own end mark lies beyond the comments that follow it."""
    if not is_block(node):
        return int(node.end_mark.index)
    return end_of(node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1])


def own_entries(mapping: Node) -> dict[str, Entry]:
    return {resolved(key).value.strip().lower(): (key, value) for key, value in resolved(mapping).value}


def entries(mapping: Node) -> dict[str, Entry]:
    """With those that `<<` merges in."""
    found = own_entries(mapping)
    if "<<" in found:
        merged = resolved(found.pop("<<")[1])
        for base in merged.value if isinstance(merged, SequenceNode) else [merged]:
            found = entries(base) | found
    return found
