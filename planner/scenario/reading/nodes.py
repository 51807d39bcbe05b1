"""YAML parsed only as far as its nodes, which know their lines and leave aliases unexpanded."""

from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import SequenceNode

from planner.scenario import limits

LONGEST_LIST = max(limits.UNITS_A_SIDE, limits.TERRAIN)


class ListTooLong(MarkedYAMLError):
    """Raised at the first entry too many, since the rest of a large file takes seconds to parse."""


class _Composer(Composer):
    longest_list = LONGEST_LIST

    def get_single_node(self) -> Any:
        self.warn_double_anchors = False  # YAML allows them, and the latest counts
        try:
            return super().get_single_node()
        except (AssertionError, OverflowError, ValueError):  # how the parser meets `%YAML 1.3` and impossible escapes
            mark = self.loader.reader.get_mark()
            raise MarkedYAMLError(problem="an unknown version or escape", problem_mark=mark) from None

    def compose_node(self, parent: Any, index: Any) -> Any:
        if isinstance(parent, SequenceNode) and index == self.longest_list:
            raise ListTooLong(problem_mark=self.parser.peek_event().start_mark)
        return super().compose_node(parent, index)


class _KeepNodes(SafeConstructor):
    def construct_document(self, node: Any) -> Any:
        return node


def read_nodes(content: bytes, longest_list: int = LONGEST_LIST) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer, yaml.Constructor = _Composer, _KeepNodes
    yaml.composer.longest_list = longest_list
    return yaml.load(content)
