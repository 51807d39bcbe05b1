"""The table from kind of game to method of search. A method that does not suit its game is refused, never run."""

from pkgutil import resolve_name
from typing import NamedTuple

from planner.errors import InputError
from planner.games.knowledge.commander import with_commander
from planner.games.knowledge.commands import GameWithCommander
from planner.games.method import Method
from planner.spelling import did_you_mean


class Kind(NamedTuple):
    """Classes go by `module:Class` under `planner.games`, and are imported when they are needed."""

    game: str
    has: str  # to follow "a game with"
    methods: dict[str, str]  # the first is the default


# A game of one of these kinds needs its kind's methods, since any other would let a player cheat or miss the point.
KINDS: list[Kind] = [
    Kind(
        "simultaneous.game:SimultaneousGame",
        "simultaneous moves",
        {
            "regret-matching": "simultaneous.regret_matching:RegretMatching",
            "exp3": "simultaneous.exp3:Exp3",
            "decoupled-ucb": "simultaneous.decoupled_ucb:DecoupledUcb",
            "flat": "flat:Flat",
        },
    ),
    Kind(
        "hidden.game:HiddenGame",
        "hidden information",
        {
            "many-trees": "hidden.many_trees:ManyTrees",
            "multiple-observers": "hidden.multiple_observers:MultipleObservers",
            "single-observer": "hidden.single_observer:SingleObserver",
            "determinised": "hidden.determinised:Determinised",
            "flat": "flat:Flat",
        },
    ),
    Kind("objectives.game:MultiObjectiveGame", "several objectives", {"pareto": "objectives.pareto:Pareto"}),
    Kind("timed.game:TimedGame", "actions that take time", {"periods": "timed.periods:Periods"}),
    Kind("timed.game:ContinuousGame", "continuous actions", {"hoot": "timed.hoot:Hoot"}),
]
TURNS = Kind(
    "game:Game",
    "turns and nothing hidden",
    {
        "uct": "max_n:WithoutPriors",
        "max-n": "max_n:MaxN",
        "paranoid": "many_players.paranoid:Paranoid",
        "oma": "many_players.abstraction:OpponentMoveAbstraction",
        "flat": "flat:Flat",
    },
)
# These only add knowledge to a game with turns, so they keep its methods. A game may be both, and is then the first.
KNOWLEDGE = [
    Kind("knowledge.priors:GameWithPriors", "priors", {"puct": "max_n:MaxN", **TURNS.methods}),
    Kind("knowledge.commands:GameWithCommander", "a commander", TURNS.methods),
]


def kind_of(game: object) -> Kind:
    kinds = _among(KINDS, game) + _among(KNOWLEDGE, game)[:1] or [TURNS]
    if len(kinds) > 1:
        subject = type(game).__name__
        raise InputError(f"{subject} has both {kinds[0].has} and {kinds[1].has}, and no method is for both.")
    return kinds[0]


def method_for(game: object, name: str | None) -> tuple[str, type[Method]]:
    """With no name, the default for the game."""
    kind, subject = kind_of(game), type(game).__name__
    owners = {each: kind.has for kind in (*KINDS, *KNOWLEDGE, TURNS) for each in kind.methods}
    owners["flat"] = "listed actions and one score for each team"
    name = next(iter(kind.methods)) if name is None else name
    choices = f"Choose from {', '.join(kind.methods)}."
    if name not in owners:
        raise InputError(f"there is no method '{name}'.{did_you_mean(str(name), kind.methods) or f' {choices}'}")
    if name not in kind.methods:
        raise InputError(f"method '{name}' is for a game with {owners[name]}, and {subject} has {kind.has}. {choices}")
    method = _class(kind.methods[name])
    commanded = isinstance(game, GameWithCommander) and name != "flat"  # which has no room for a level of commands
    return name, with_commander(method) if commanded else method


def _among(kinds: list[Kind], game: object) -> list[Kind]:
    return [kind for kind in kinds if isinstance(game, _class(kind.game))]


def _class(home: str) -> type:
    return resolve_name(f"planner.games.{home}")  # type: ignore[no-any-return]
