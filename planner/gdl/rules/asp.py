"""Rules in clingo's language. Each name becomes a number, so that no text of a user's is read as syntax."""

from collections.abc import Collection, Iterable

from clingo import Symbol, SymbolType, parse_term

from planner.gdl.rules.description import DISTINCT, OUTPUTS, Literal, Relation, Rule
from planner.gdl.rules.kif import Term, is_variable, term_of

_KEPT_NAMES = {"true", "does", *(relation.name for relation in OUTPUTS)}


class Translation:
    """The `timed` relations get a last argument `t`, which tells one state from another."""

    def __init__(self, timed: Collection[Relation] = ()) -> None:
        self.timed = timed
        self._numbers: dict[str, int] = {}
        self._names: list[str] = []
        self._texts: dict[Symbol, str] = {}
        self._symbols: dict[str, Symbol] = {}

    def rule(self, rule: Rule, first: Iterable[str] = ()) -> str:
        conditions = [*first, *map(self._literal, rule.body)]
        return f"{self._literal(rule.head)}{' :- ' * bool(conditions)}{', '.join(conditions)}."

    def text(self, symbol: Symbol) -> str:
        """Back in KIF."""
        if (known := self._texts.get(symbol)) is None:
            is_name = symbol.type == SymbolType.Number
            known = self._names[symbol.number] if is_name else f"({' '.join(map(self.text, symbol.arguments))})"
            self._texts[symbol] = known
        return known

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
