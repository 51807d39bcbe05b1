"""What it is worth to use a stratagem or an ability, in army points, and what a command point is worth."""

import math

from planner.heuristics import weights
from planner.heuristics.attacks import melee_worth
from planner.heuristics.charges import ground_worth
from planner.heuristics.threat import charge_odds, points_left, strength, threat
from planner.jit.decorators import jitable
from planner.rules.abilities.choices import target_fits, targets_to_try
from planner.rules.abilities.conditions import all_hold, is_led, reaches
from planner.rules.abilities.records import MELEE, RANGED, Effect
from planner.rules.amounts import mean_of
from planner.rules.attack.ratings import overwatch_share
from planner.rules.attack.weapons import best_of, rating
from planner.rules.board import Board, are_enemies, enemies, friends, includes
from planner.rules.dice import d6_chance, two_d6_chance
from planner.rules.phases.eligibility import fights_first, may_intervene_against, may_overwatch
from planner.rules.phases.shock import leadership_of
from planner.rules.phases.targeting import OVERWATCH_RANGE
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.sequence import turns_left
from planner.rules.state import State
from planner.rules.table.units import engaged_with, gap, nearest_enemy
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.scopes import Reach

LAST_TURNS = 3  # over which unspent points lose their worth
LEAST_GAIN = 0.01


@jitable
def price_of(board: Board, state: State, effect: Effect) -> float:
    """What a use gives up. Points are cheap when there are many, or few turns in which to spend them."""
    points, later = board.sides[effect.side].points, min((turns_left(board, state) - 1) / LAST_TURNS, 1)
    spare = max(state.resources[effect.side].command_points - effect.cost, 0)
    price = weights.COMMAND_POINT * points * effect.cost / (1 + spare / weights.PLENTY)
    if effect.uses > 0:
        helped = points if effect.source == NOBODY else board.profiles[effect.source].points
        price += weights.SMALL_GAIN + weights.RATIONED * (effect.boost + effect.shield) * helped
    return LEAST_GAIN + later * price


@jitable
def best_aim(board: Board, state: State, effect: Effect, unit: int, foe: int, least: float) -> tuple[int, float]:
    """Its target, if it has one, and its worth."""
    aim, most = NOBODY, 0.0
    for target in targets_to_try(board, effect):
        if target_fits(board, state, effect, unit, target):
            worth = _use_worth(board, state, effect, unit, target, foe, max(least, most))
            if worth > most:
                aim, most = target, worth
    return aim, most


@jitable
def _use_worth(board: Board, state: State, effect: Effect, unit: int, target: int, foe: int, least: float) -> float:
    """`foe` is the enemy that the unit means to attack, or NOBODY. Below `least` the worth may be too low."""
    worth = 0.0
    for other in range(unit, unit + 1) if effect.reach == Reach.UNIT.value else range(board.unit_count):
        if (
            effect.recipients[other]
            and on_table(state.units[other])
            and reaches(board, state, effect, unit, target, other)
        ):
            marked = (
                target if effect.aim == Reach.ENEMIES.value and other != target else foe if other == unit else NOBODY
            )
            worth += _modifiers_worth(board, state, effect, other, marked) + _gift_worth(
                board, state, effect, unit, other
            )
    if effect.grants_precision and foe != NOBODY:
        worth += _duel_worth(board, state, unit, foe)
    if effect.is_named:
        worth += weights.SMALL_GAIN + weights.COMMAND_POINT * board.sides[effect.side].points * _is_in_battle(
            board, state, unit
        )
    if effect.deed >= Deed.MOVE.value:
        worth += _act_worth(board, state, effect, unit, target, least - worth)
    if effect.aim == Reach.ENEMIES.value and effect.deed == Deed.NONE.value:
        worth = min(worth, points_left(board, state, target) / 2)
    return worth


@jitable
def _duel_worth(board: Board, state: State, unit: int, foe: int) -> float:
    """For the leader of a unit that will outlast the fight, who is worth far more than so many wounds of bodyguards."""
    power, left = board.profiles[unit].melee_power[foe] * strength(board, state, unit), points_left(board, state, foe)
    if not is_led(board, state, foe) or power >= left:
        return 0.0
    return weights.DUEL * (power / 3 if is_led(board, state, unit) else power)


@jitable
def _is_in_battle(board: Board, state: State, unit: int) -> bool:
    return state.battle_round > 1 or _harm_by(board, state, unit, NOBODY, 0) > points_left(board, state, unit) / 2


@jitable
def _modifiers_worth(board: Board, state: State, effect: Effect, unit: int, foe: int) -> float:
    """An effect is taken to help the side that uses it, whomever it reaches."""
    if effect.boost + effect.shield == 0 or (foe != NOBODY and not all_hold(board, state, effect.lasting, unit, foe)):
        return 0.0
    worth = effect.boost * _harm_by(board, state, unit, foe, effect.needs) if effect.boost > 0 else 0.0
    if effect.shield > 0 and not (effect.is_only_cover and state.units[unit].in_cover):
        worth += effect.shield * harm_to(board, state, unit, effect.needs)
    return worth


@jitable
def _harm(board: Board, state: State, unit: int, target: int, needs: int) -> float:
    if not on_table(state.units[unit]) or not on_table(state.units[target]):
        return 0.0
    fire, blows = threat(board, state, unit, target, gap(board, state, unit, target), False)
    if state.phase == Phase.FIGHT.value:
        return blows * (needs & RANGED == 0 and engaged_with(board, state, unit, target))
    return fire * (needs & MELEE == 0) + blows * (needs & RANGED == 0)


@jitable
def _harm_by(board: Board, state: State, unit: int, foe: int, needs: int) -> float:
    """To the foe, or else to the enemy that it can hurt most."""
    if foe != NOBODY:
        return min(_harm(board, state, unit, foe, needs), points_left(board, state, foe))
    most, profile = 0.0, board.profiles[unit]
    for enemy in enemies(board, unit):
        if profile.firepower[enemy] + profile.melee_power[enemy] > most:
            most = max(most, min(_harm(board, state, unit, enemy, needs), points_left(board, state, enemy)))
    return most


@jitable
def harm_to(board: Board, state: State, unit: int, needs: int) -> float:
    total = 0.0
    for enemy in enemies(board, unit):
        total += _harm(board, state, enemy, unit, needs)
    return min(total * (1.0 if state.phase == Phase.FIGHT.value else weights.SHOT_AT), points_left(board, state, unit))


@jitable
def _gift_worth(board: Board, state: State, effect: Effect, user: int, index: int) -> float:
    """Of a deed that is done to one recipient."""
    deed, unit, profile = effect.deed, state.units[index], board.profiles[index]
    times = (
        d6_chance(effect.roll_needed) * (effect.dice_rolled or state.units[user].models) if effect.roll_needed else 1.0
    )
    amount, hostile = times * mean_of(effect.amount), are_enemies(board, user, index)
    if deed == Deed.MORTAL_WOUNDS.value:
        return min(amount, unit.wounds) * profile.wound_worth * (1 if hostile else -1)
    if deed == Deed.HEAL.value:
        return (
            min(amount, unit.hurt[0] + (profile.wounds - unit.wounds) * (profile.group_count > 1)) * profile.wound_worth
        )
    if deed == Deed.RETURN_MODELS.value:
        return min(amount, profile.models - unit.models) * profile.points / profile.models
    if deed == Deed.SHOCK_TEST.value:
        return weights.SMALL_GAIN * (1 + unit.control * (unit.objectives != 0)) / 2 * (hostile and not unit.shocked)
    if deed == Deed.KEEP_OBJECTIVE.value:
        return 2 * weights.SMALL_GAIN * (unit.objectives & ~state.scorecards[profile.side].kept != 0)
    gains = deed == Deed.GAIN_POINTS.value and not state.resources[effect.side].has_gained
    return gains * times * weights.COMMAND_POINT * board.sides[effect.side].points


@jitable
def _act_worth(board: Board, state: State, effect: Effect, index: int, target: int, least: float) -> float:
    deed, unit, profile = effect.deed, state.units[index], board.profiles[index]
    if deed == Deed.OVERWATCH.value:
        return best_overwatch(board, state, index, least)[1]
    if deed == Deed.INTERVENE.value or deed == Deed.CHARGE.value:
        return _intervention_worth(board, state, index, effect.amount.bonus)
    if deed == Deed.CRUSH.value:
        return crush_worth(board, state, index, target)
    if deed == Deed.PASS_SHOCK_TEST.value:
        return (1 - two_d6_chance(leadership_of(board, state, index))) * _scoring_worth(board, state, index)
    if deed == Deed.FIGHT_NEXT.value:
        return _first_blow_worth(board, state, index)
    if deed == Deed.ARRIVE.value:
        return _ingress_worth(board, state, index)
    if deed == Deed.GO_INTO_RESERVE.value:
        idle = unit.objectives == 0 and profile.deep_strike and _harm_by(board, state, index, NOBODY, 0) == 0
        return weights.SMALL_GAIN * (idle and turns_left(board, state) > board.side_count and state.battle_round > 1)
    return weights.SMALL_GAIN * (nearest_enemy(board, state, index) != NOBODY)


@jitable
def crush_worth(board: Board, state: State, unit: int, target: int) -> float:
    dice = state.units[unit].toughness
    dealt = min(dice / 3 * board.profiles[target].wound_worth, points_left(board, state, target))
    return dealt - dice / 6 * board.profiles[unit].wound_worth


@jitable
def best_overwatch(board: Board, state: State, unit: int, least: float) -> tuple[int, float]:
    """The target, or NOBODY if none is worth `least`, and the worth."""
    target, most = NOBODY, 0.0
    for enemy in enemies(board, unit):
        worth = min(
            board.profiles[unit].overwatch_power[enemy] * strength(board, state, unit), points_left(board, state, enemy)
        )
        if worth > max(most, least) and gap(board, state, unit, enemy) <= OVERWATCH_RANGE:
            worth = min(worth, overwatch_fire(board, state, unit, enemy))
            if worth > max(most, least) and may_overwatch(board, state, unit, enemy):  # sight is dear, so it comes last
                target, most = enemy, worth
    return target, most


@jitable
def overwatch_fire(board: Board, state: State, unit: int, enemy: int) -> float:
    profile, fire = board.profiles[unit], 0.0
    guns = best_of(profile, profile.guns, enemy)
    for index in range(profile.weapon_count):
        if gap(board, state, unit, enemy) <= profile.weapons[index].range:
            fire += overwatch_share(profile.weapons[index]) * rating(
                profile, state.units[unit], guns & 1 << index, enemy
            )
    return fire


@jitable
def _intervention_worth(board: Board, state: State, unit: int, inches: int) -> float:
    most = 0.0
    for enemy in enemies(board, unit):
        if may_intervene_against(board, state, unit, enemy, inches):
            worth = weights.INTERVENING * melee_worth(board, state, unit, enemy)
            if worth > most and state.units[unit].objectives & ~state.units[enemy].objectives != 0:
                worth -= ground_worth(board, state, unit, state.units[unit].objectives)
            most = max(most, charge_odds(gap(board, state, unit, enemy)) * worth)
    return most


@jitable
def _scoring_worth(board: Board, state: State, index: int) -> float:
    """Of its objectives, if no friend would hold them in its place."""
    alone = state.units[index].objectives * (state.units[index].control > 0)
    for friend in friends(board, index):
        if friend != index and not state.units[friend].shocked and state.units[friend].control > 0:
            alone &= ~state.units[friend].objectives
    worth = 0.0
    for objective in range(board.objective_count):
        worth += weights.HOLDING * board.objectives[objective].worth * includes(alone, objective)
    return worth


@jitable
def _first_blow_worth(board: Board, state: State, unit: int) -> float:
    """The blows that it saves on both sides, if an enemy would otherwise strike before it."""
    if not state.first_strikes or state.units[unit].charged or fights_first(board, state, unit):
        return 0.0
    most = 0.0
    for enemy in enemies(board, unit):
        if state.units[enemy].ready and state.units[enemy].charged and engaged_with(board, state, unit, enemy):
            ours, theirs = points_left(board, state, unit), points_left(board, state, enemy)
            dealt = min(board.profiles[unit].melee_power[enemy] * strength(board, state, unit), theirs)
            taken = min(board.profiles[enemy].melee_power[unit] * strength(board, state, enemy), ours)
            most = max(most, dealt * taken / ours + taken * dealt / theirs)
    return most


@jitable
def _ingress_worth(board: Board, state: State, unit: int) -> float:
    """A unit that shoots does as well to arrive in its own turn, unless it will have none."""
    if turns_left(board, state) == 1:
        return float(state.units[unit].control)
    profile, most = board.profiles[unit], -math.inf
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]):
            most = max(
                most, min(profile.melee_power[enemy], points_left(board, state, enemy)) - profile.firepower[enemy] / 2
            )
    return weights.INGRESS * max(most, 0.0) * strength(board, state, unit)
