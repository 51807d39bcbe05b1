"""YAML read as plain lists, dicts and text, with the line that each value came from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.checks.consistency import Place
from planner.scenario.reading.nodes import LONGEST_LIST, ListTooLong, read_nodes

_NULL = "tag:yaml.org,2002:null"


class Form(NamedTuple):
    """What a kind of file should hold, for its errors."""

    expected: str = "YAML keys such as `format: 1`. `warplan generate` writes an example"
    longest_list: int = LONGEST_LIST
    entries: str = "units"


SCENARIO = Form()


@dataclass
class Document:
    """Scalars stay text for the schema to read, so that a unit may be called `1.10`, `null` or `No`."""

    path: Path
    data: Any = None
    lines: dict[Place, str] = field(default_factory=dict)

    def where(self, place: Place) -> str:
        """The file and line of a value or, if it is missing, of what should hold it."""
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, f"{self.path}:1")

    def _line(self, node: Node) -> str:
        return f"{self.path}:{node.start_mark.line + 1}"

    def read(self, root: MappingNode) -> None:
        self._check_size(root)
        self.data = self._plain(root, ())

    def _check_size(self, root: Node) -> None:
        sizes: dict[int, int] = {}

        def size(node: Node, depth: int) -> int:
            if depth > limits.YAML_DEPTH:
                raise InputError(
                    f"{self._line(node)}: nested over {limits.YAML_DEPTH} deep. Check brackets and aliases."
                )
            if isinstance(node, ScalarNode):
                return 1
            if id(node) not in sizes:
                children = [value for _, value in node.value] if isinstance(node, MappingNode) else node.value
                sizes[id(node)] = 1 + sum(size(child, depth + 1) for child in children)
            if sizes[id(node)] > limits.YAML_VALUES:
                raise InputError(
                    f"{self._line(node)}: over the limit of {limits.YAML_VALUES:,} values, with aliases expanded."
                    " Use fewer aliases."
                )
            return sizes[id(node)]

        size(root, 0)

    def _plain(self, node: Node, place: Place) -> Any:
        self.lines.setdefault(place, self._line(node))
        if isinstance(node, SequenceNode):
            return [self._plain(item, (*place, index)) for index, item in enumerate(node.value)]
        if not isinstance(node, MappingNode):
            return _text(node)
        mapping = {}
        for key, (key_node, value) in self._entries(node).items():
            self.lines[(*place, key)] = self._line(key_node)
            empty = value.tag == _NULL and not (key == "name" and value.value)
            mapping[key] = None if empty else self._plain(value, (*place, key))
        return mapping

    def _entries(self, node: Node) -> dict[str, tuple[Node, Node]]:
        """A mapping's entries by lower-case key, with those that `<<` merges into it."""
        if not isinstance(node, MappingNode) or not all(isinstance(key, ScalarNode) for key, _ in node.value):
            raise InputError(f"{self._line(node)}: expected `key: value` pairs. Check the brackets.")
        entries: dict[str, tuple[Node, Node]] = {}
        for key_node, value in node.value:
            key = _text(key_node).strip().lower()
            if key in entries:
                raise InputError(f"{self._line(key_node)}: duplicate key '{key_node.value}'. Remove one of the two.")
            entries[key] = key_node, value
        if "<<" in entries:
            _, merged = entries.pop("<<")
            for base in merged.value if isinstance(merged, SequenceNode) else [merged]:
                entries = self._entries(base) | entries
        return entries


def _text(node: Node) -> str:
    """JSON escapes an emoji as two halves, which YAML leaves apart."""
    return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_limited(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(content) > most:
        raise InputError(f"{path}: larger than the limit of {most / 1e6:g} MB. Is it the right file?")
    return content


def read_document(path: Path, form: Form = SCENARIO) -> Document:
    return parse_document(path, read_limited(path), form)


def parse_document(path: Path, content: bytes, form: Form = SCENARIO) -> Document:
    document = Document(path)
    try:
        root = read_nodes(content, form.longest_list)
        if not isinstance(root, MappingNode):
            raise InputError(f"{path}:1: expected {form.expected}.")
        document.read(root)
    except ListTooLong as error:
        where, most = f"{path}:{error.problem_mark.line + 1}", f"{form.longest_list} {form.entries}"
        raise InputError(f"{where}: over the limit of {most} or other entries. Remove some.") from None
    except MarkedYAMLError as error:
        begun = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
        remedy = "Check the brackets and quotes, and indent with spaces."
        if "\N{NO-BREAK SPACE}".encode() in content:
            remedy += " The file has no-break spaces, as text copied from the web does: replace them with plain ones."
        line = error.problem_mark.line + 1
        raise InputError(f"{path}:{line}: broken YAML: {error.problem}{begun}. {remedy}") from None
    except ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        raise InputError(f"{path}:{line}: not plain UTF-8 text ({error.reason}). Save it as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{path}:1: nested over {limits.YAML_DEPTH} deep. Check brackets and aliases.") from None
    return document
