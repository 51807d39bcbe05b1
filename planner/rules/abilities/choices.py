"""Which stratagems and abilities may be used now, by whom, and on whom."""

from planner.jit.decorators import inlined, jitable
from planner.jit.words import lowest_bit
from planner.rules.abilities.conditions import all_hold, giver_lives
from planner.rules.abilities.records import Effect, RollKind
from planner.rules.board import Board, effect_of, enemies, includes, not_in_classic
from planner.rules.phases.eligibility import may_intervene_against, may_overwatch, may_strike
from planner.rules.phases.reserves import may_arrive
from planner.rules.phases.shock import must_test
from planner.rules.position import NOBODY, DecisionKind, Phase, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.units import gap
from planner.scenario import limits
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.moments import When
from planner.scenario.effects.scopes import Reach

_IN_A_DECISION = {
    DecisionKind.MOVEMENT: When.MOVING,
    DecisionKind.SHOOTING: When.SHOOTING,
    DecisionKind.CHARGE: When.CHARGING,
    DecisionKind.FIGHT: When.FIGHTING,
    DecisionKind.SHORT_ADVANCE: When.ROLLING,
    DecisionKind.SHORT_CHARGE: When.ROLLING,
}
MOMENT_OF_KIND = tuple(_IN_A_DECISION.get(kind, When.ALWAYS).value for kind in DecisionKind)
AS_IT_ACTS = sum(1 << moment for moment in (When.MOVING, When.SHOOTING, When.CHARGING, When.FIGHTING))


@jitable
def open_choices(board: Board, state: State) -> int:
    """Those of the deciding side that suit the moment."""
    decision, playbook = state.decision, board.sides[state.decision.side].playbook
    if decision.kind == DecisionKind.WINDOW.value:
        return choices_in_window(board, decision.side, decision.moment)
    moment = MOMENT_OF_KIND[decision.kind]
    if moment == When.ALWAYS.value:
        return 0
    opening = playbook.at_moment[When.COMMAND_PHASE.value] * (moment == When.MOVING.value and not state.under_way)
    return playbook.at_moment[moment] | playbook.at_moment[When.ROLLING.value] | opening


@jitable
def choices_in_window(board: Board, side: int, moment: int) -> int:
    """Defences are raised, and a re-roll is kept for a save, before the enemy picks its targets."""
    at_moment = board.sides[side].playbook.at_moment
    if moment == When.ENEMY_SHOOTING_BEGINS.value:
        return at_moment[moment] | at_moment[When.SHOT_AT.value] | at_moment[When.ROLLING.value]
    if moment == When.FIGHT_PHASE_BEGINS.value:
        return at_moment[moment] | at_moment[When.ATTACKED_IN_MELEE.value] | at_moment[When.ROLLING.value]
    return at_moment[moment]


@inlined
def in_hand(board: Board, state: State, side: int) -> int:
    """The choices that the side can pay for, and has not just used."""
    resources = state.resources[side]
    return board.sides[side].playbook.affordable[min(resources.command_points, limits.DEAREST)] & ~(
        resources.recent | resources.active
    )


@jitable
def user_refusal(board: Board, state: State, effect: Effect, index: int) -> Rule:
    """All but the moment, the target and the conditions."""
    unit, resources = state.units[index], state.resources[effect.side]
    if not includes(board.profiles[index].choices, effect.choice) or not giver_lives(board, state, effect, index):
        return Rule.NOT_FOR_THIS_UNIT
    if (
        includes(resources.recent | resources.active, effect.choice)
        or 0 < effect.uses <= resources.times[effect.choice]
    ):
        return Rule.USED_UP
    if effect.cost > resources.command_points:
        return Rule.TOO_FEW_POINTS
    if effect.is_stratagem and (unit.shocked or unit.targeted):
        return Rule.NO_STRATAGEM_TARGET
    if effect.deed == Deed.ARRIVE.value:
        return Rule.KEPT if may_arrive(board, state, index) else Rule.CANNOT_DO_IT
    if not on_table(unit) and (unit.models == 0 or not effect.is_the_armys):
        return Rule.OFF_THE_TABLE
    if includes(AS_IT_ACTS, effect.moment) and not unit.ready:
        return Rule.ALREADY_ACTED
    return Rule.KEPT


@jitable
def is_possible(board: Board, state: State, effect: Effect, index: int) -> bool:
    """Whether the unit can do what the effect would have it do."""
    deed, unit = effect.deed, state.units[index]
    if effect.moment == When.FIGHTING.value:
        return may_strike(board, state, index, state.first_strikes)
    if effect.moment == When.ATTACKED_IN_MELEE.value:
        return unit.engagements > 0
    if deed == Deed.FIGHT_NEXT.value:
        return unit.engagements > 0 and may_strike(board, state, index, False)
    if deed == Deed.PASS_SHOCK_TEST.value:
        return must_test(board, state, index)
    if deed == Deed.MOVE.value or deed == Deed.GO_INTO_RESERVE.value:
        allowed = not board.profiles[index].aircraft if deed == Deed.MOVE else board.ruleset.reserves_and_transports
        return unit.engagements == 0 and allowed
    if deed == Deed.OVERWATCH.value or deed == Deed.INTERVENE.value or deed == Deed.CHARGE.value:
        for enemy in enemies(board, index):
            if deed == Deed.OVERWATCH.value:
                if may_overwatch(board, state, index, enemy):
                    return True
            elif may_intervene_against(board, state, index, enemy, effect.amount.bonus):
                return True
        return False
    return True


@jitable
def target_fits(board: Board, state: State, effect: Effect, unit: int, target: int) -> bool:
    """NOBODY fits an effect with no target, if its conditions hold."""
    if (target == NOBODY) != (effect.aim == Reach.NOBODY.value):
        return False
    if target != NOBODY:
        if not (effect.targets[target] and on_table(state.units[target])):
            return False
        barred = target != unit and (state.units[target].shocked or state.units[target].targeted)
        if barred and effect.is_stratagem and effect.aim == Reach.FRIENDS.value:
            return False
        if effect.aim_range > 0 and gap(board, state, unit, target) > effect.aim_range:
            return False
    return effect.beforehand.count == 0 or all_hold(board, state, effect.beforehand, unit, target)


@inlined
def targets_to_try(board: Board, effect: Effect) -> range:
    return range(NOBODY, 0) if effect.aim == Reach.NOBODY.value else range(board.unit_count)


@jitable
def may_keep_for(board: Board, state: State, index: int, kind: int) -> bool:
    """Whether the unit may yet make such a roll in this phase, or has just made it."""
    unit, profile, phase = state.units[index], board.profiles[index], state.phase
    if phase == Phase.MOVEMENT.value or phase == Phase.CHARGE.value:
        charges = phase == Phase.CHARGE.value or profile.side != state.side
        own = RollKind.CHARGE.value if charges else RollKind.ADVANCE.value
        return kind == own and unit.ready and not unit.rerolled
    if kind == RollKind.SAVE.value:
        return unit.engagements > 0 if phase == Phase.FIGHT.value else profile.side != state.side
    return kind >= RollKind.ATTACKS.value and unit.ready and state.decision.kind != DecisionKind.WINDOW.value


@not_in_classic(False)
def may_reroll(board: Board, state: State, unit: int) -> bool:
    """The charge that it has just rolled."""
    side = board.profiles[unit].side
    choices = board.sides[side].playbook.at_moment[When.ROLLING.value] & in_hand(board, state, side)
    free = state.resources[side].kept_roll == RollKind.NONE.value
    return free and not state.average and can_use(board, state, choices, unit, RollKind.CHARGE.value)


@jitable
def can_use(board: Board, state: State, choices: int, unit: int, kind: int) -> bool:
    """Any of these. A re-roll would be for this `kind` of roll."""
    choices &= board.profiles[unit].choices
    while choices != 0:
        effect, choices = effect_of(board, board.profiles[unit].side, lowest_bit(choices)), choices & (choices - 1)
        if user_refusal(board, state, effect, unit) != Rule.KEPT:
            continue
        if effect.deed == Deed.REROLL.value and not may_keep_for(board, state, unit, kind):
            continue
        for target in targets_to_try(board, effect):
            if target_fits(board, state, effect, unit, target) and is_possible(board, state, effect, unit):
                return True
    return False
