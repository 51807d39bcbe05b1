"""Rules in clingo's language. Each name becomes a number, so that no text of a user's is read as syntax."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from clingo import Symbol, SymbolType, parse_term

from planner.gdl.rules.description import DISTINCT, OUTPUTS, Description, Literal, Relation, Rule
from planner.gdl.rules.kif import DEEPEST, Term, is_variable, term_of, text_of

_KEPT_NAMES = {"true", "does", *(relation.name for relation in OUTPUTS)}
LONGEST_TERM = 100_000  # characters
TERM_LIMIT = f"a term grows past the limit of {DEEPEST} brackets deep or {LONGEST_TERM:,} characters"


class TermTooLarge(Exception):
    """Its text is a part of the term."""

    def line(self, description: Description) -> int:
        """Of a rule that builds the function which is nested most."""
        ((nested, _),) = Counter(re.findall(r"\(\S+ ", str(self))).most_common(1)
        building = (rule for rule in description.rules if re.search(rf"{re.escape(nested)}.*\?", _head_text(rule)))
        return next(building, description.rules[0]).line


def _head_text(rule: Rule) -> str:
    return " ".join(map(text_of, rule.head.arguments))


class Translation:
    """The `timed` relations get a last argument `t`, which tells one state from another."""

    def __init__(self, timed: Collection[Relation] = ()) -> None:
        self.timed = timed
        self._numbers: dict[str, int] = {}
        self._names: list[str] = []
        self._texts: dict[Symbol, str] = {}
        self._depths: dict[Symbol, int] = {}  # of the terms that have brackets
        self._symbols: dict[str, Symbol] = {}

    def rule(self, rule: Rule, first: Iterable[str] = ()) -> str:
        conditions = [*first, *map(self._literal, rule.body)]
        return f"{self._literal(rule.head)}{' :- ' * bool(conditions)}{', '.join(conditions)}."

    def text(self, symbol: Symbol, within: int = 0) -> str:
        """Back in KIF. It stands `within` so many brackets."""
        if (known := self._texts.get(symbol)) is None:
            is_name = symbol.type == SymbolType.Number
            known = self._texts[symbol] = self._names[symbol.number] if is_name else self._compound(symbol, within)
        return known

    def _compound(self, symbol: Symbol, within: int) -> str:
        parts = symbol.arguments
        if within == DEEPEST:
            raise TermTooLarge(f"({self.text(parts[0])} ")
        text = f"({' '.join(self.text(part, within + 1) for part in parts)})"
        self._depths[symbol] = depth = 1 + max(self._depths.get(part, 0) for part in parts)
        if depth > DEEPEST or len(text) > LONGEST_TERM:
            raise TermTooLarge(text)
        return text

    def symbol(self, text: str) -> Symbol:
        if (known := self._symbols.get(text)) is None:
            known = self._symbols[text] = parse_term(self._term(term_of(text)))
        return known

    def _literal(self, literal: Literal) -> str:
        arguments, name = list(map(self._term, literal.arguments)), literal.relation.name
        if literal.relation == DISTINCT:
            return (" != " if literal.positive else " = ").join(arguments)
        arguments += ["t"] * (literal.relation in self.timed)
        name = name if name in _KEPT_NAMES else f"p{self._number(name)}_{literal.relation.arity}"
        return f"{'not ' * (not literal.positive)}{name}({','.join(arguments)})"

    def _term(self, term: Term) -> str:
        if isinstance(term, tuple):
            return f"({','.join(map(self._term, term))})"
        return f"{'V' * is_variable(term)}{self._number(term)}"

    def _number(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self._names)
            self._names.append(name)
        return self._numbers[name]
