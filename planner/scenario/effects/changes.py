"""`do` and `roll`: modifiers, which last, and deeds, which happen once."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from planner.scenario.effects.phrases import Phrase, read_phrase


class Reroll(IntEnum):
    NONE = 0
    ONES = 1
    FAILURES = 2
    FISHING = 3  # all but criticals, where that does more than to re-roll failures


class Modifier(NamedTuple):
    """Adds to, or sets, the engine's field of this name: by the phrase's number, unless it has a `value`."""

    field: str
    value: int = 0
    sign: int = 1


class Deed(IntEnum):
    NONE = 0
    MORTAL_WOUNDS = auto()
    HEAL = auto()
    RETURN_MODELS = auto()
    GAIN_POINTS = auto()
    SHOCK_TEST = auto()
    KEEP_OBJECTIVE = auto()
    # The rest are done by the unit that uses the effect, and only by choice.
    MOVE = auto()
    GO_INTO_RESERVE = auto()
    ARRIVE = auto()
    OVERWATCH = auto()
    INTERVENE = auto()
    CHARGE = auto()
    FIGHT_NEXT = auto()
    PASS_SHOCK_TEST = auto()
    CRUSH = auto()
    REROLL = auto()

    @property
    def is_the_users(self) -> bool:
        return self >= Deed.MOVE


def _rerolls(roll: str) -> dict[str, Modifier]:
    return {
        f"reroll {roll} 1s": Modifier(f"reroll_{roll}s", Reroll.ONES),
        f"reroll (failed) {roll}s": Modifier(f"reroll_{roll}s", Reroll.FAILURES),
        f"reroll {roll}s for criticals": Modifier(f"reroll_{roll}s", Reroll.FISHING),
    }


def _flags(*spellings: str) -> dict[str, Modifier]:
    return {each: Modifier(each.replace(" ", "_"), 1) for each in spellings}


# To the unit's own attacks.
OFFENCE = {
    "+N to hit": Modifier("hit"),
    "+N to wound": Modifier("wound"),
    "+N skill": Modifier("skill"),
    "+N strength": Modifier("strength"),
    "+N attack[s]": Modifier("attacks"),
    "+N damage": Modifier("damage"),
    "improve ap by N": Modifier("ap"),
    "worsen ap by N": Modifier("ap", sign=-1),
    **_rerolls("hit"),
    **_rerolls("wound"),
    "twin-linked": Modifier("reroll_wounds", Reroll.FAILURES),
    "critical hits N+": Modifier("critical_hit"),
    "critical wounds N+": Modifier("critical_wound"),
    "sustained hits N": Modifier("sustained_hits"),
    "sustained hits d3": Modifier("sustained_d3", 1),
    "rapid fire N": Modifier("rapid_fire"),
    "melta N": Modifier("melta"),
    **_flags("reroll damage", "reroll attacks", "lethal hits", "devastating wounds", "ignores cover", "precision"),
    **_flags("lance", "heavy", "ignores hit modifiers"),
}
# To attacks against it.
DEFENCE = {
    "+N to be hit": Modifier("be_hit"),
    "+N to be wounded": Modifier("be_wounded"),
    "+N toughness": Modifier("toughness"),
    "+N save": Modifier("save"),
    "worsen enemy ap by N": Modifier("enemy_ap"),
    "damage reduction N": Modifier("damage_reduction"),
    "invulnerable (save) N+": Modifier("invulnerable"),
    "N+ invulnerable (save)": Modifier("invulnerable"),
    "feel no pain N+": Modifier("feel_no_pain"),
    "feel no pain N+ against mortal wounds": Modifier("feel_no_mortal_wounds"),
    "stealth": Modifier("cover", 1),
    **_flags("half damage", "cover"),
}
# To the unit itself.
STANDING = {
    "+N move": Modifier("move"),
    'move N"': Modifier("least_move"),
    "+N control": Modifier("control"),
    "+N leadership": Modifier("leadership"),
    "+N to advance": Modifier("advance"),
    'advances N"': Modifier("fixed_advance"),
    "+N to charge": Modifier("charge"),
    "+N to be charged": Modifier("be_charged"),
    "assault": Modifier("shoots_after_advancing", 1),
    "lone operative": Modifier("targeted_within", 12),
    'lone operative N"': Modifier("targeted_within"),
    "fights on death": Modifier("fights_on_death", 1),
    "fights on death N+": Modifier("fights_on_death"),
    **_flags("reroll advances", "reroll charges", "fights first", "shoots after advancing", "charges after advancing"),
    **_flags("passengers charge after it moves", "passengers disembark after it advances"),
    **_flags("shoots after falling back", "charges after falling back", "cover for units behind it"),
}
DEEDS = {
    "X mortal wound[s]": Deed.MORTAL_WOUNDS,
    "heals X (wound[s])": Deed.HEAL,
    "returns X model[s]": Deed.RETURN_MODELS,
    "gains 1 cp": Deed.GAIN_POINTS,
    "battle-shock test (at +N)": Deed.SHOCK_TEST,
    "keeps objective[s]": Deed.KEEP_OBJECTIVE,
    'moves X"': Deed.MOVE,
    "goes into reserve": Deed.GO_INTO_RESERVE,
    "arrives": Deed.ARRIVE,
    "fires overwatch": Deed.OVERWATCH,
    "charges a charger": Deed.INTERVENE,
    'charges up to N"': Deed.CHARGE,
    "fights next": Deed.FIGHT_NEXT,
    "passes battle-shock": Deed.PASS_SHOCK_TEST,
    "crushes": Deed.CRUSH,
    "reroll one die": Deed.REROLL,
}
CHANGES: dict[str, Modifier | Deed] = {**OFFENCE, **DEFENCE, **STANDING, **DEEDS}

# Whether there is a die for each model. A deed is done once for each die that makes the roll.
ROLLS = {"N+ (on X)": False, "N+ for each model": True}


@lru_cache(maxsize=4096)
def read_change(text: str) -> Phrase[Modifier | Deed]:
    return read_phrase(text, CHANGES)
