"""From abilities by name to the fields that the rules read."""

from planner.rules.board import Weapon
from planner.scenario.abilities import WEAPON_ABILITIES, Ability, modelled

ROLLS = {"critical_hit", "feel_no_pain"}  # of two such abilities the lower is the better


def grant(record: object, abilities: list[Ability]) -> None:
    """Of two abilities of one kind, the better counts."""
    for ability in sorted(abilities, key=_merit):
        setattr(record, ability.field, ability.value if isinstance(ability.value, int) else tuple(ability.value))


def _merit(ability: Ability) -> int:
    if isinstance(ability.value, int):
        return -ability.value if ability.field in ROLLS else ability.value
    return ability.value.most


def grant_to_weapon(weapon: Weapon, names: list[str], keywords: list[set[str]]) -> None:
    """`keywords` has those of each unit in the battle."""
    abilities = modelled(names, WEAPON_ABILITIES)
    grant(weapon, [ability for ability in abilities if not ability.keyword])
    anti = [(word.strip(), _merit(each)) for each in abilities if each.keyword for word in each.keyword.split("/")]
    weapon.critical_wound[: len(keywords)] = [
        min((needed for word, needed in anti if word in theirs), default=6) for theirs in keywords
    ]
