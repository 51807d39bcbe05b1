"""Where faulty PDDL goes wrong. Fast Downward's parser names no line, so its complaint is traced in the text."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from planner.errors import InputError

Part = Literal["domain", "problem"]

OTHER_ENGINE = (
    "Fast Downward has no numbers or time, besides whole action costs: leave them out, or use another engine."
)
USUAL_REMEDY = "Correct it, and try again."
_REMEDIES = {
    "Undefined predicate|predicate name": "Check the spelling, or declare it in the domain's :predicates.",
    "Undefined object": "Check the spelling, or declare it in :objects or the domain's :constants.",
    "Undefined variable": "Check the spelling, or add it to the :parameters.",
    "of arity": "Give it as many arguments as the domain's :predicates do.",
    "does not match the name": "Give the domain that this problem is for, or correct the name.",
    "Fractional|Negative": "Scale the costs to whole numbers from 0 up.",
    "duplicate": "Declare each once.",
}
_NUMERIC = re.compile(r"fluents|durative|'increase' expects|metric|Got: (?:[<>]=?|decrease|assign)$", re.MULTILINE)
_SECTION = r"\(\s*:(?:requirements|types|constants|predicates|functions|action|derived|objects|init|goal|metric)\b"


class FaultyPddl(InputError):
    """`part` says which of the two texts is at fault, if that is known."""

    def __init__(self, reason: str, part: Part | None = None, line: int | None = None) -> None:
        super().__init__(reason, part, line)
        self.reason, self.part, self.line = reason, part, line

    def __str__(self) -> str:
        place = f"line {self.line} of the {self.part}: " if self.line else ""
        return place + self.reason

    def naming(self, domain: str, problem: str) -> InputError:
        """The same fault, with the names of the files."""
        file = {"domain": domain, "problem": problem, None: f"{domain} or {problem}"}[self.part]
        return InputError(f"{file}{f':{self.line}' if self.line else ''}: {self.reason}")


def pddl_text(part: Part, text: str) -> str:
    """As every parser reads it, whichever system saved it."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if not _code(text).strip():
        raise FaultyPddl(f"the PDDL {part} is empty. It should begin with (define ({part} NAME).", part)
    return text


def require_declared_types(domain: str, problem: str) -> None:
    """Fast Downward takes a misspelt type for one with no objects, and then proves that there is no plan."""
    declared = {"object", *" ".join(re.findall(r"\(\s*:types([^)]*)", _code(domain))).split()}
    parts: dict[Part, str] = {"domain": _code(domain), "problem": _code(problem)}
    for part, code in parts.items():
        for use in re.finditer(r"[\w-]\s+-\s+([\w-]+)", code):
            if use[1] not in {"number", *declared}:
                reason = f"the {part} uses the type '{use[1]}', which is not among the domain's :types. Declare it."
                raise FaultyPddl(reason, part, _line(code, use.start(1)))


def traced(complaint: str, domain: str, problem: str) -> FaultyPddl:
    """The translator's complaint is a trail of what it was parsing, and then what it found there."""
    parts: dict[Part, str] = {"domain": _code(domain), "problem": _code(problem)}
    for each, code in parts.items():
        if fault := next(_faults_of_form(each, code), None):
            return FaultyPddl(fault[0], each, _line(code, fault[1]))
    lines = [line.strip().rstrip(".") for line in complaint.splitlines() if line.strip()]
    words = ". ".join(line for line in lines if not re.match(r"(->)?Parsing", line)).replace("Reason: ", "")
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if re.search(sign, words)), USUAL_REMEDY)
    reason = f"Fast Downward cannot read the PDDL: {words}. {OTHER_ENGINE if _NUMERIC.search(words) else remedy}"
    trail = re.search(r"^Parsing (domain|problem)$", complaint, re.MULTILINE)
    if not trail and not re.search("does not match the name|duplicate", complaint):
        return FaultyPddl(reason)
    part: Part = "domain" if trail and trail[1] == "domain" else "problem"
    place = _place(complaint, parts[part])
    return FaultyPddl(reason, part, None if place is None else _line(parts[part], place))


def _faults_of_form(part: Part, code: str) -> Iterator[tuple[str, int]]:
    """Each with its place in the text."""
    if odd := re.search(r"[^\t-\r -~]", code):
        yield "outside comments, PDDL has only ASCII letters. Retype this line, or save the file as UTF-8.", odd.start()
    if (header := re.match(r"\s*\(\s*define\s*\(\s*(domain|problem)\b", code)) and header[1] != part:
        yield f"this is a {header[1]}, but was given as the {part}. Are the two files swapped?", header.start(1)
    if not re.match(r"\s*\(\s*define\b", code):
        yield f"a PDDL {part} begins with (define ({part} NAME). Is it the right file?", len(code) - len(code.lstrip())
    if doubled := re.search(r"\(\s*\(", code):
        yield "a '(' is followed by another, not by a name. Remove one pair, or put 'and' between.", doubled.start()
    opened: list[int] = []
    for bracket in re.finditer(rf"{_SECTION}|[()]", code):
        if len(bracket[0]) > 1 and len(opened) > 1:
            yield "Missing ')': what opens here is still open at the next section. Close it.", opened[1]
        if bracket[0] != ")":
            opened.append(bracket.start())
        elif len(opened) > 1:
            opened.pop()
        else:
            if code[bracket.end() :].strip():
                yield "this ')' ends the definition, but more follows. Remove a ')' here or above.", bracket.start()
            return
    if opened:
        yield "Missing ')': what opens here is never closed. Close it.", opened[-1]


def _place(complaint: str, code: str) -> int | None:
    start = None
    if fact := re.search(r"element #(\d+) in init", complaint):
        start = next(islice(_facts(code), int(fact[1]) - 1, None), None)
    for sign, heading in (
        (r"Parsing action '(.+)'", r"\(\s*:action\s+{}(?![\w-])"),
        (r"derived predicate '([\w-]+)", r"\(\s*:derived\s*\(\s*{}(?![\w-])"),
        (r"Parsing (precondition|effect|parameters)$", ":{}"),
        (r"Parsing (requirements|types|constants|predicates|functions|objects|goal|metric)$", r"\(\s*:{}"),
        (r"The (domain) name specified", r"\(\s*:{}"),
        (r"duplicate (object)", r"\(\s*:{}"),
    ):
        named = re.search(sign, complaint, re.MULTILINE)
        if named and (found := re.compile(heading.format(re.escape(named[1]))).search(code, start or 0)):
            start = found.start()
    if got := re.search(r"^Got: (.+)", complaint, re.MULTILINE):
        tokens = r"\s*".join(map(re.escape, re.findall(r"[()]|[^\s()]+", got[1])))
        edges = "{}" if got[1].startswith("(") else r"(?<![^\s()]){}(?![^\s()])"
        if found := re.compile(edges.format(tokens)).search(code, start or 0):
            return found.start()
    return start


def _facts(code: str) -> Iterator[int]:
    """Where each element of `:init` begins."""
    depth, init = 0, re.search(r"\(\s*:init", code)
    for bracket in re.compile(r"[()]").finditer(code, init.end() if init else len(code)):
        if bracket[0] == "(" and depth == 0:
            yield bracket.start()
        depth += 1 if bracket[0] == "(" else -1


def same_pddl(one: str, other: str) -> bool:
    """Whether two texts differ only in comments, case and layout."""
    first, second = (re.findall(r"[()]|[^\s()]+", _code(pddl_text("domain", text))) for text in (one, other))
    return first == second


def _code(text: str) -> str:
    return re.sub(r";.*", "", text).lower()


def _line(code: str, place: int) -> int:
    return code.count("\n", 0, place) + 1
