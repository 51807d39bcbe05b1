"""What effects do once: mortal wounds, healing, tests and the like, by an order or by themselves."""

from planner.jit.decorators import jitable
from planner.rules.abilities.conditions import all_hold, giver_lives, reaches
from planner.rules.abilities.records import Effect
from planner.rules.abilities.upkeep import gain
from planner.rules.amounts import mean_of
from planner.rules.attack.aftermath import settle_wrecks
from planner.rules.attack.damage import recount, suffer_mortal_wounds
from planner.rules.board import Board, army, includes, not_in_classic
from planner.rules.dice import d6_chance, die, roll
from planner.rules.missions.control import held_by
from planner.rules.phases.shock import take_shock_test
from planner.rules.position import NOBODY, on_table
from planner.rules.state import EventKind, State, note
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.scopes import Reach

MOST_CRUSHED = 6


@not_in_classic()
def set_off(board: Board, state: State, side: int, moment: int, only: int) -> None:
    """The side's effects that happen by themselves at this moment: those of one unit, or of all."""
    playbook = board.sides[side].playbook
    for number in range(playbook.trigger_count if includes(playbook.trigger_moments, moment) else 0):
        index = playbook.triggers[number]
        effect = board.effects[index]
        for unit in army(board, side) if effect.moment == moment else range(0):
            is_its = effect.source in (unit, NOBODY) and only in (unit, NOBODY)
            if is_its and on_table(state.units[unit]) and giver_lives(board, state, effect, unit):
                do_to_all(board, state, index, unit, NOBODY)
                if effect.source == NOBODY and effect.reach != Reach.UNIT.value and effect.range == 0:
                    break  # it has reached the whole army


@jitable
def do_to_all(board: Board, state: State, index: int, source: int, target: int) -> None:
    """Each recipient has a roll of its own."""
    effect = board.effects[index]
    for unit in range(source, source + 1) if effect.reach == Reach.UNIT.value else range(board.unit_count):
        here = effect.recipients[unit] and on_table(state.units[unit])
        if not (here and reaches(board, state, effect, source, target, unit)):
            continue
        subject = source if effect.choice != NOBODY or effect.reach == Reach.ENEMIES.value else unit
        if all_hold(board, state, effect.beforehand if effect.choice == NOBODY else effect.lasting, subject, unit):
            _do(board, state, index, source, unit, successes(state, effect, source))
    settle_wrecks(board, state)


@jitable
def successes(state: State, effect: Effect, unit: int) -> float:
    """Only average dice give a fraction."""
    if effect.roll_needed == 0:
        return 1.0
    made = 0.0
    for _ in range(effect.dice_rolled or state.units[unit].models):
        made += d6_chance(effect.roll_needed) if state.average else int(die(state, 6) >= effect.roll_needed)
    return made


@jitable
def _do(board: Board, state: State, index: int, source: int, unit: int, times: float) -> None:
    effect, amount, changed = board.effects[index], 0.0, False
    if effect.deed == Deed.SHOCK_TEST.value:
        if times >= 0.5 and not state.units[unit].shocked:
            take_shock_test(board, state, unit, effect.amount.bonus)
        return
    for _ in range(0 if state.average else int(times)):
        amount += roll(state, effect.amount)
    amount += times * mean_of(effect.amount) * state.average
    if effect.deed == Deed.MORTAL_WOUNDS.value:
        if amount > 0:
            suffer_mortal_wounds(board, state, EventKind.MORTAL_WOUNDS, source, unit, amount)
    elif effect.deed == Deed.HEAL.value:
        changed = _heal(board, state, unit, effect.groups, int(amount + 0.5))
    elif effect.deed == Deed.RETURN_MODELS.value:
        changed = _return_models(board, state, unit, effect.groups, int(amount + 0.5))
    elif effect.deed == Deed.GAIN_POINTS.value:
        changed = times >= 0.5 and gain_a_point(board, state, effect.side)
    elif effect.deed == Deed.KEEP_OBJECTIVE.value and times >= 0.5:
        scorecard = state.scorecards[board.profiles[unit].side]
        newly = held_by(board, state, board.profiles[unit].side, state.units[unit].objectives & ~scorecard.kept)
        scorecard.kept, changed = scorecard.kept | newly, newly != 0
    if changed:
        note(state, EventKind.EFFECT, source, unit, 0).card = index


@jitable
def gain_a_point(board: Board, state: State, side: int) -> bool:
    """Once in a round."""
    resources = state.resources[side]
    if resources.has_gained or not board.ruleset.command_points:
        return False
    resources.has_gained = True
    gain(resources, 1)
    return True


@jitable
def _heal(board: Board, state: State, index: int, groups: int, wounds: int) -> bool:
    unit, before = state.units[index], state.units[index].wounds
    for group in range(board.profiles[index].group_count):
        healed = min(unit.hurt[group], wounds - (unit.wounds - before)) * includes(groups, group)
        unit.hurt[group], unit.wounds = unit.hurt[group] - healed, unit.wounds + healed
    return unit.wounds > before


@jitable
def _return_models(board: Board, state: State, index: int, groups: int, models: int) -> bool:
    """Never a leader. They fit into the footprint as it is."""
    profile, unit, left = board.profiles[index], state.units[index], models
    for number in range(profile.group_count):
        group = profile.groups[number]
        back = 0 if group.character or not includes(groups, number) else min(group.models - unit.alive[number], left)
        unit.alive[number], unit.began_with[number] = unit.alive[number] + back, unit.began_with[number] + back
        unit.wounds, left = unit.wounds + back * group.wounds, left - back
    recount(profile, unit)
    return left < models


@jitable
def crush(board: Board, state: State, unit: int, target: int) -> None:
    """A die for each point of toughness: a 5 or 6 wounds the enemy, and a 1 the unit itself."""
    dealt = suffered = 0.0
    for _ in range(state.units[unit].toughness):
        face = 0 if state.average else die(state, 6)
        dealt += 2 / 6 if state.average else int(face >= 5)
        suffered += 1 / 6 if state.average else int(face == 1)
    for victim, wounds in ((target, dealt), (unit, suffered)):
        if wounds > 0:
            suffer_mortal_wounds(board, state, EventKind.MORTAL_WOUNDS, unit, victim, min(wounds, MOST_CRUSHED))
    settle_wrecks(board, state)
