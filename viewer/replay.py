"""The replay format: all that is needed to show a battle, with no rules and no scenario file.

Units, sides and objectives are referred to by their index. Distances are inches from the bottom left corner.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Point = tuple[float, float]
Phase = Literal["command", "movement", "psychic", "shooting", "charge", "fight"]
Role = Literal["infantry", "melee", "character", "psyker", "beast", "monster", "vehicle"]
Action = Literal[
    "turn",  # a side's turn begins
    "battle-shock",
    "score",
    "move",
    "advance",
    "fall-back",
    "hold",
    "smite",
    "shoot",
    "charge",
    "fight",
    "mortal-wounds",  # perils, a hazardous weapon or an explosion; `target` suffers them
]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Terrain(Part):
    name: str
    kind: Literal["ruin", "cover", "wall", "impassable"]
    polygon: list[Point]


class Objective(Part):
    name: str
    at: Point
    radius: float
    polygon: list[Point] | None = None  # takes the place of the circle
    points: int


class ModelGroup(Part):
    name: str
    count: int  # at full strength
    base: float  # diameter
    wounds: int  # of one model
    role: Role
    stats: str  # the stat line, ready to show
    weapons: list[str]  # a line for each


class UnitState(Part):
    at: Point
    models: list[int]  # alive in each group
    wounds: int  # left in the whole unit
    shocked: bool = False
    sees: list[int] = []  # enemy units in sight


class Unit(Part):
    name: str
    side: int
    radius: float  # of the round footprint that holds its models
    points: int
    move: float
    threat: float  # how far from its edge it can hurt in one turn
    groups: list[ModelGroup]
    start: UnitState


class Roll(Part):
    """Dice as they fell, such as `charge` [3, 5] needing 7. Average dice have no faces."""

    label: str
    faces: list[int] = []
    total: int
    needed: int | None = None


class Volley(Part):
    """How many of one weapon's attacks got through each stage."""

    weapon: str
    attacks: int
    hits: int
    wounds: int
    unsaved: int


class Step(Part):
    """One thing that happened, and what it changed."""

    round: int
    side: int  # whose turn it is; in a fight `unit` may be of the other side
    phase: Phase
    action: Action
    text: str  # what happened, in a line
    unit: int | None = None
    target: int | None = None
    objective: int | None = None
    path: list[Point] = []  # from where the unit stood to where it ends; empty if it stays
    succeeded: bool = True  # false for a roll that fell short, and for a refused order
    refusal: str | None = None  # the rule that the order broke; nothing changed
    roll: Roll | None = None
    volleys: list[Volley] = []  # empty under average dice
    chance: float | None = None  # that the order would work, as known beforehand
    reason: str | None = None  # why the order was given
    engine: str | None = None  # what gave it, such as "fast-downward", "mcts" or "script"
    handover: str | None = None  # why another engine took over at this order
    changes: dict[int, UnitState] = {}  # the new state of each unit that changed
    score: list[int]  # for each side, after the step
    control: list[int | None]  # the side that controls each objective, after the step


class Replay(Part):
    format: Literal[1] = 1
    name: str
    table: Point  # width and depth
    rounds: int
    sides: list[str]
    terrain: list[Terrain]
    objectives: list[Objective]
    units: list[Unit]
    score: list[int]  # before the first step, like `control`
    control: list[int | None]
    steps: list[Step]
    result: str | None = None  # such as "Red wins 45 to 30"; none for a single turn
