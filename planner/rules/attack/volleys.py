"""Rolling the dice of one weapon: hit, wound, save, damage."""

from planner.jit.decorators import inlined, jitable
from planner.rules.abilities.records import RollKind
from planner.rules.abilities.rerolls import uses_reroll
from planner.rules.amounts import Dice, mean_of
from planner.rules.attack.damage import NEVER, lose_wounds, pain_felt, struck_group
from planner.rules.attack.rolls import Defence, Roll, Situation, attack_with, damage_dealt, defence_of, sustained_hits
from planner.rules.board import Board, Profile, includes
from planner.rules.dice import die, roll
from planner.rules.position import NOBODY
from planner.rules.state import EventKind, State, note

ATTACKS, HIT, WOUND = RollKind.ATTACKS.value, RollKind.HIT.value, RollKind.WOUND.value
DAMAGE, SAVE = RollKind.DAMAGE.value, RollKind.SAVE.value
GRAVE_DAMAGE = 3  # a command re-roll is kept for a save against this much, or against what would slay the model


@jitable
def roll_volley(
    board: Board, state: State, unit: int, target: int, index: int, number: int, situation: Situation, kept: int
) -> None:
    """`kept` is the kind of roll, if any, for which this weapon has the command re-roll."""
    weapon, defender, victim = board.profiles[unit].weapons[index], board.profiles[target], state.units[target]
    attack, group = attack_with(board, state, unit, index, target, situation), NOBODY
    attacks = hits = wounds = unsaved = 0
    defence = Defence(NEVER, False, 0, NEVER, NEVER)
    for _ in range(number):
        attacks += _roll_amount(board, state, unit, weapon.attacks, attack.rerolls_attacks, kept * (kept == ATTACKS))
        attacks += attack.more_attacks + (roll(state, weapon.rapid_fire) if attack.rapid_fire else 0)
    for _ in range(attacks):
        face = 0 if weapon.torrent else _roll_die(board, state, unit, attack.hit, kept * (kept == HIT))
        critical = face >= attack.hit.critical
        scored = int(weapon.torrent or face >= attack.hit.needed)
        if critical:
            scored += roll(state, sustained_hits(state, weapon, attack))
        hits += scored
        for hit in range(scored):
            lethal = hit == 0 and critical and attack.lethal
            face = 0 if lethal else _roll_die(board, state, unit, attack.wound, kept * (kept == WOUND))
            wounded, devastating = (
                lethal or face >= attack.wound.needed,
                attack.devastating and face >= attack.wound.critical,
            )
            wounds += wounded
            if not wounded or victim.models == 0:
                continue
            struck = struck_group(defender, victim, attack.precision)
            if struck != group:
                group, defence = struck, defence_of(board, state, unit, index, target, struck, situation)
            if devastating or not _saves(
                board, state, mean_of(weapon.damage) + attack.more_damage, target, group, defence.save
            ):
                rolled = _roll_amount(board, state, unit, weapon.damage, attack.rerolls_damage, kept * (kept == DAMAGE))
                ignores = defence.feel_no_mortal_wounds if devastating else defence.feel_no_pain
                lose_wounds(defender, victim, group, pain_felt(state, ignores, damage_dealt(rolled, attack, defence)))
                unsaved += 1
    if hits > 0 and board.asks_who_hit:
        victim.hit_by = unit + 1
    event = note(state, EventKind.VOLLEY, unit, target, unsaved)
    event.weapon, event.attacks, event.hits, event.wounds = index, attacks, hits, wounds


@inlined
def _roll_die(board: Board, state: State, unit: int, needs: Roll, kept: int) -> int:
    face = die(state, 6)
    again = face < needs.reroll or (kept != 0 and face < needs.needed and uses_reroll(board, state, unit, kept))
    return die(state, 6) if again else face


@inlined
def _roll_amount(board: Board, state: State, unit: int, dice: Dice, rerolls: bool, kept: int) -> int:
    total = roll(state, dice)
    if (rerolls or kept != 0) and total < mean_of(dice) and (rerolls or uses_reroll(board, state, unit, kept)):
        return roll(state, dice)
    return total


@inlined
def _saves(board: Board, state: State, damage: float, target: int, group: int, needed: int) -> bool:
    if die(state, 6) >= needed:
        return True
    grave = damage >= min(GRAVE_DAMAGE, board.profiles[target].groups[group].wounds - state.units[target].hurt[group])
    return grave and needed < NEVER and uses_reroll(board, state, target, SAVE) and die(state, 6) >= needed


@jitable
def weapon_to_reroll(profile: Profile, weapons: int, target: int, kind: int) -> int:
    """Of those that make such a roll, the one whose attacks each count for most, or NOBODY."""
    best, most = NOBODY, 0.0
    for index in range(profile.weapon_count):
        weapon = profile.weapons[index]
        fixed = (kind == ATTACKS and weapon.attacks.number == 0) or (kind == DAMAGE and weapon.damage.number == 0)
        worth = weapon.rating[target] / mean_of(weapon.attacks)
        if includes(weapons, index) and worth > most and not (fixed or (kind == HIT and weapon.torrent)):
            best, most = index, worth
    return best
