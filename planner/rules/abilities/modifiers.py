"""The one place where effects are added up, for the dice, the exact odds and the ratings alike."""

from planner.jit.decorators import jitable
from planner.jit.records import WORD, Record
from planner.jit.words import lowest_bit, words_of
from planner.rules.abilities.conditions import all_hold, is_in_force
from planner.rules.abilities.records import (
    MELEE,
    PSYCHIC,
    RANGED,
    STRONGER,
    AttackModifiers,
    Changes,
    Gifts,
    Stacking,
    UnitModifiers,
)
from planner.rules.board import Board, friends, includes, not_in_classic
from planner.rules.position import NOBODY, on_table
from planner.rules.state import State
from planner.rules.table.geometry import distance_to_line

ATTACK_WORDS, UNIT_WORDS = AttackModifiers.dtype.itemsize // WORD, UnitModifiers.dtype.itemsize // WORD


@not_in_classic(0)
def gifts_in_force(board: Board, state: State, gifts: Gifts, unit: int, other: int) -> int:
    """The set of those that hold now, but for what they ask of the weapon."""
    found, last = 0, NOBODY
    for index in range(gifts.count if state.any_active else gifts.unchosen):
        effect = board.effects[gifts.each[index].effect]
        if effect.twins != last and is_in_force(board, state, effect, unit, other):
            found, last = found | 1 << index, effect.twins
    return found


@not_in_classic(0)
def steady_gifts(board: Board, state: State, gifts: Gifts, unit: int, other: int) -> int:
    """Those that a unit can count on against this enemy, wherever they stand."""
    found = 0
    for index in range(gifts.unchosen):
        effect = board.effects[gifts.each[index].effect]
        found |= int(effect.is_steady and all_hold(board, state, effect.lasting, unit, other)) << index
    return found


@not_in_classic()
def add_up_attack(
    board: Board, state: State, unit: int, index: int, offence: int, target: int, group: int, defence: int, tough: int
) -> None:
    """Fill in `state.modifiers`, for a weapon against a group. Against mortal wounds there is no `unit`."""
    _clear(state.modifiers, ATTACK_WORDS)
    if offence | defence == 0:
        return
    if unit == NOBODY:
        _add_gifts(board, state, board.profiles[target].defence, defence, group, 0, False)
        return
    weapon = board.profiles[unit].weapons[index]
    traits = (MELEE if weapon.melee else RANGED) | PSYCHIC * weapon.psychic
    for known in (traits, traits | STRONGER):  # whether it is stronger may be due to the others
        _clear(state.modifiers, ATTACK_WORDS)
        _add_gifts(board, state, board.profiles[unit].offence, offence, index, known, True)
        _add_gifts(board, state, board.profiles[target].defence, defence, group, known, False)
        if weapon.strength + state.modifiers.strength <= tough + state.modifiers.toughness:
            return


@jitable
def _add_gifts(board: Board, state: State, gifts: Gifts, found: int, member: int, traits: int, attacks: bool) -> None:
    """`member` is one of the attacker's weapons, or one of the defender's groups."""
    while found != 0:
        gift, found = gifts.each[lowest_bit(found)], found & (found - 1)
        effect = board.effects[gift.effect]
        suits = effect.needs & ~traits == 0 and effect.forbids & traits == 0
        if suits and includes(gift.weapons if attacks else gift.groups, member):
            _add(state.modifiers, ATTACK_WORDS, effect.offence if attacks else effect.defence)


@jitable
def add_up_unit(board: Board, state: State, index: int) -> bool:
    """Fill in the unit's own modifiers, and say whether it has any."""
    profile, unit, living = board.profiles[index], state.units[index], 0
    _clear(unit.modifiers, UNIT_WORDS)
    found = gifts_in_force(board, state, profile.standing, index, NOBODY)
    for group in range(profile.group_count if found != 0 else 0):
        living |= int(unit.alive[group] > 0) << group
    while found != 0:
        gift, found = profile.standing.each[lowest_bit(found)], found & (found - 1)
        if living & ~gift.groups == 0:
            _add(unit.modifiers, UNIT_WORDS, board.effects[gift.effect].standing)
    return living != 0


@not_in_classic(False)
def is_screened(board: Board, state: State, attacker: int, target: int) -> bool:
    """By a friend that gives cover to those behind it."""
    a, b = state.units[attacker], state.units[target]
    for friend in friends(board, target) if state.any_screen else friends(board, target)[:0]:
        screen = state.units[friend]
        gives_cover = screen.modifiers.cover_for_units_behind_it and on_table(screen)
        if gives_cover and distance_to_line(screen.x, screen.y, a.x, a.y, b.x, b.y) < screen.radius:
            return True
    return False


@jitable
def _clear(modifiers: Record, count: int) -> None:
    words = words_of(modifiers, count)
    for index in range(count):
        words[index] = 0


@jitable
def _add(modifiers: Record, count: int, changes: Changes) -> None:
    words = words_of(modifiers, count)
    for index in range(changes.count):
        change = changes.each[index]
        if change.stacking == Stacking.SUM.value or words[change.word] == 0:
            words[change.word] += change.value
        elif change.stacking == Stacking.GREATEST.value:
            words[change.word] = max(words[change.word], change.value)
        else:
            words[change.word] = min(words[change.word], change.value)


@jitable
def best_roll(own: int, granted: int) -> int:
    return min(own, granted) if granted > 0 else own
