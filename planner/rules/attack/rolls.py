"""What an attack needs to roll. The dice in `combat` and the exact `odds` both work from this."""

from typing import NamedTuple

from planner.jit.decorators import jitable
from planner.rules.abilities.modifiers import add_up_attack, best_roll, gifts_in_force, is_screened
from planner.rules.abilities.records import AttackModifiers
from planner.rules.amounts import Dice, mean_of
from planner.rules.attack.damage import struck_group
from planner.rules.board import Board, Weapon, friends
from planner.rules.dice import d6_chance
from planner.rules.position import DecisionKind, Unit, firing_platform, on_table
from planner.rules.state import State
from planner.rules.table.sight import masks, sees
from planner.rules.table.units import ENGAGEMENT_RANGE, gap
from planner.scenario.checks.consistency import TOLERANCE
from planner.scenario.effects.changes import Reroll

HEAVY_MOVE = 3.0
MODELS_PER_BLAST = 5


class Situation(NamedTuple):
    """All that affects an order's attacks, fixed before the first die is rolled."""

    gap: float
    cover: bool
    unseen: bool
    spotted: bool  # the firer stayed still, and a friend sees the unseen target
    steady: bool
    charged: bool
    firer_engaged: bool
    target_engaged: bool
    toughness: int
    models: int
    struck: int  # the group that is struck first
    overwatch: bool
    offence: int  # the set of the attacker's gifts that are in force
    defence: int  # and of the target's


class Roll(NamedTuple):
    """Unmodified faces: it succeeds from `needed`, is critical from `critical`, and is re-rolled below `reroll`."""

    needed: int
    critical: int
    reroll: int


class Attack(NamedTuple):
    hit: Roll
    wound: Roll
    more_attacks: int  # for each weapon
    more_damage: int
    rapid_fire: bool  # the weapon's own counts
    granted_hits: bool  # the sustained hits of `state.granted` are better than its own
    lethal: bool  # critical hits wound with no roll
    devastating: bool
    precision: bool
    rerolls_attacks: bool  # a roll below the mean, like `rerolls_damage`
    rerolls_damage: bool


class Defence(NamedTuple):
    """What stands between a wound from one weapon and a model of one group."""

    save: int  # the roll needed
    halves: bool
    reduction: int
    feel_no_pain: int
    feel_no_mortal_wounds: int  # which devastating wounds are


@jitable
def situation_of(board: Board, state: State, unit: int, target: int, victim: Unit) -> Situation:
    """A passenger's effects do not reach out of its transport."""
    platform, rules, defender = firing_platform(state, unit), board.ruleset, board.profiles[target]
    attacker, engaged = state.units[platform], state.units[platform].engagements > 0
    unseen, spotted = not sees(board, state, platform, target), False
    if unseen and attacker.moved == 0 and not attacker.set_up:
        for friend in friends(board, unit):
            spotted = spotted or (on_table(state.units[friend]) and sees(board, state, friend, target))
    return Situation(
        gap=gap(board, state, platform, target),
        cover=victim.in_cover
        or (rules.terrain_areas and masks(board, state, platform, target) != 0)
        or is_screened(board, state, platform, target),
        unseen=unseen,
        spotted=spotted,
        steady=attacker.moved <= HEAVY_MOVE + TOLERANCE
        and not (attacker.set_up or (rules.heavy_needs_calm and engaged)),
        charged=attacker.charged,
        firer_engaged=engaged,
        target_engaged=state.units[target].engagements > 0,
        toughness=victim.toughness,
        models=victim.models,
        struck=max(struck_group(defender, victim, False), 0),
        overwatch=state.decision.kind == DecisionKind.OVERWATCH.value and state.decision.unit == unit,
        offence=gifts_in_force(board, state, board.profiles[unit].offence, unit, target) if platform == unit else 0,
        defence=gifts_in_force(board, state, defender.defence, target, platform),
    )


@jitable
def defence_of(
    board: Board, state: State, unit: int, index: int, target: int, group: int, situation: Situation
) -> Defence:
    """It leaves all that effects do to this attack in `state.modifiers`."""
    add_up_attack(board, state, unit, index, situation.offence, target, group, situation.defence, situation.toughness)
    defender, modifiers = board.profiles[target], state.modifiers
    model, ap = defender.groups[group], board.profiles[unit].weapons[index].ap - modifiers.ap + modifiers.enemy_ap
    feel_no_pain = best_roll(defender.feel_no_pain, modifiers.feel_no_pain)
    return Defence(
        save=min(
            max(model.save - modifiers.save, 2) - min(ap, 0), best_roll(model.invulnerable, modifiers.invulnerable)
        ),
        halves=modifiers.half_damage != 0,
        reduction=defender.damage_reduction + modifiers.damage_reduction,
        feel_no_pain=feel_no_pain,
        feel_no_mortal_wounds=best_roll(feel_no_pain, modifiers.feel_no_mortal_wounds),
    )


@jitable
def attack_with(board: Board, state: State, unit: int, index: int, target: int, situation: Situation) -> Attack:
    """Of two abilities of one kind, the weapon's own and a granted one, the better counts."""
    unsaved = 1 - d6_chance(defence_of(board, state, unit, index, target, situation.struck, situation).save)
    weapon, modifiers = board.profiles[unit].weapons[index], state.modifiers
    half_range = not weapon.melee and situation.gap <= weapon.range / 2
    devastating = weapon.devastating_wounds or modifiers.devastating_wounds != 0
    wound = wound_roll(weapon, modifiers, target, situation, 1 / max(unsaved, 1e-9) if devastating else 1.0)
    through = chance_of_face(wound, wound.needed) * unsaved
    through += chance_of_face(wound, wound.critical) * (1 - unsaved) * devastating
    # A lethal hit gives up the chance of a devastating wound.
    lethal = (weapon.lethal_hits or modifiers.lethal_hits != 0) and not (
        board.ruleset.optional_lethal_hits and through > unsaved
    )
    sustained, granted_fire = (
        max(_grant_hits(state), mean_of(weapon.sustained_hits)),
        modifiers.rapid_fire > mean_of(weapon.rapid_fire),
    )
    more_attacks = max(modifiers.attacks, min(1 - weapon.attacks.number - weapon.attacks.bonus, 0))
    more_attacks += (weapon.blast + weapon.cleave) * (situation.models // MODELS_PER_BLAST)
    return Attack(
        hit=hit_roll(weapon, modifiers, situation, sustained + (unsaved / max(through, 1e-9) if lethal else 1.0)),
        wound=wound,
        more_attacks=more_attacks + modifiers.rapid_fire * (half_range and granted_fire),
        more_damage=modifiers.damage + (max(weapon.melta, modifiers.melta) if half_range else 0),
        rapid_fire=half_range and not granted_fire,
        granted_hits=sustained > mean_of(weapon.sustained_hits),
        lethal=lethal,
        devastating=devastating,
        precision=weapon.precision or modifiers.precision != 0,
        rerolls_attacks=modifiers.reroll_attacks != 0,
        rerolls_damage=modifiers.reroll_damage != 0,
    )


@jitable
def _grant_hits(state: State) -> float:
    granted, rolled = state.granted, state.modifiers.sustained_d3 != 0 and state.modifiers.sustained_hits < 2
    granted.number, granted.sides, granted.bonus = int(rolled), 3, 0 if rolled else state.modifiers.sustained_hits
    return mean_of(granted)


@jitable
def sustained_hits(state: State, weapon: Weapon, attack: Attack) -> Dice:
    return state.granted if attack.granted_hits else weapon.sustained_hits


@jitable
def hit_roll(weapon: Weapon, modifiers: AttackModifiers, situation: Situation, critical_worth: float) -> Roll:
    if situation.overwatch:
        return Roll(6, 6, 0)
    unerring, indirect = weapon.psychic or modifiers.ignores_hit_modifiers != 0, situation.unseen and not weapon.melee
    skill = max(weapon.skill - (max(modifiers.skill, 0) if unerring else modifiers.skill), 2)
    bonus = max(modifiers.hit, 0) + max(modifiers.be_hit, 0)
    penalty = bonus - modifiers.hit - modifiers.be_hit
    if not weapon.melee:
        covered = situation.cover or indirect or modifiers.cover != 0
        if covered and not (weapon.ignores_cover or modifiers.ignores_cover != 0 or unerring):
            skill = min(skill + 1, 6)
        bonus += (weapon.heavy or modifiers.heavy != 0) and situation.steady
        if not (weapon.pistol and situation.gap <= ENGAGEMENT_RANGE):
            penalty += int(situation.firer_engaged) + int(situation.target_engaged and situation.gap > ENGAGEMENT_RANGE)
    critical = best_roll(weapon.critical_hit, modifiers.critical_hit)
    needed = _needed(skill, bonus - (0 if unerring else penalty), critical)
    if indirect:
        least = 4 if situation.spotted else 6
        return Roll(max(needed, least), max(critical, least), 0)
    own = Reroll.FAILURES.value if weapon.reroll_hits else Reroll.ONES.value * weapon.reroll_hit_ones
    return _with_reroll(needed, critical, max(own, modifiers.reroll_hits), critical_worth)


@jitable
def wound_roll(
    weapon: Weapon, modifiers: AttackModifiers, target: int, situation: Situation, critical_worth: float
) -> Roll:
    modifier = modifiers.wound + modifiers.be_wounded + ((weapon.lance or modifiers.lance != 0) and situation.charged)
    strength, toughness = (
        max(weapon.strength + modifiers.strength, 1),
        max(situation.toughness + modifiers.toughness, 1),
    )
    critical = best_roll(weapon.critical_wound[target], modifiers.critical_wound)
    own = Reroll.FAILURES.value if weapon.twin_linked else Reroll.ONES.value * weapon.reroll_wound_ones
    needed = _needed(wound_roll_needed(strength, toughness), modifier, critical)
    return _with_reroll(needed, critical, max(own, modifiers.reroll_wounds), critical_worth)


@jitable
def _needed(unmodified: int, modifier: int, critical: int) -> int:
    """Modifiers come to 1 at most. A 1 always fails, and a critical always succeeds."""
    return max(2, min(unmodified - min(max(modifier, -1), 1), critical))


@jitable
def _with_reroll(needed: int, critical: int, reroll: int, critical_worth: float) -> Roll:
    """A critical is worth so many plain successes. One of those is given up only if a fresh die is worth more."""
    if reroll == Reroll.FISHING.value and d6_chance(needed) + d6_chance(critical) * (critical_worth - 1) > 1 + 1e-9:
        return Roll(needed, critical, critical)
    return Roll(needed, critical, needed if reroll >= Reroll.FAILURES.value else 2 * reroll)


@jitable
def wound_roll_needed(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


@jitable
def damage_dealt(rolled: int, attack: Attack, defence: Defence) -> int:
    """Halving comes first."""
    return max(1, ((rolled + 1) // 2 if defence.halves else rolled) + attack.more_damage - defence.reduction)


@jitable
def chance_of_face(roll: Roll, least: int) -> float:
    """That the die shows `least` or more, after any re-roll."""
    return d6_chance(max(least, roll.reroll)) + (1 - d6_chance(roll.reroll)) * d6_chance(least)
