"""Agents play a battle, with the referee between them."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from planner import arguments, clock
from planner.agents.agent import Agent
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import make_agent
from planner.agents.results import Effort, Result
from planner.agents.scripted import is_script, play_scripted
from planner.errors import AgentFailed, InputError, WarplanError
from planner.limit import USUAL_LIMIT, Limit, checked_limit
from planner.rules.battle import Battle
from planner.rules.dice import dice_state
from planner.rules.orders import Order, given_in
from planner.rules.prepared import prepared
from planner.rules.secrets import as_seen
from planner.scenario.schema import Scenario

SHARE_IN_ENEMY_TURN = 0.1  # of a turn's time, for an agent's fights and stratagems in another side's
END_PHASE = Order("end-phase")


def play_battle(
    scenario: Scenario,
    agents: Sequence[Agent | str],
    *,
    limit: Limit = USUAL_LIMIT,
    seed: int = 0,
    record: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Result:
    """Play a scenario to its end. `agents` has an agent, or its name, for each side in the scenario's order.

    `progress` is called with the number of turns played and the number in all.
    """
    seed, limit = arguments.whole_number("seed", seed), checked_limit(limit)
    arguments.optional_function("progress", progress)
    start = prepared(scenario)
    agents = _one_for_each_side(agents, start.sides)
    if not record and all(map(is_script, agents)):
        return play_scripted(start, seed, progress)
    battle = start.battle(seed=seed, record=record)
    players = [make_agent(agent) if isinstance(agent, str) else agent for agent in agents]
    names = [agent if isinstance(agent, str) else type(agent).__name__ for agent in agents]
    for side, player in enumerate(players):
        with _blaming(battle, side, names[side]):
            player.begin(dice_state(seed, side + 1))
    efforts, scores = tuple(Effort() for _ in players), {}
    turns = battle.turns_left
    for turn in range(turns):
        if progress:
            progress(turn, turns)
        number = battle.round
        play_turn(battle, players, limit, seed=seed, efforts=efforts, names=names)
        if battle.over or battle.round > number > 0:
            # The first side's next command phase has been played, and its points belong to that round.
            scores[number] = battle.score if battle.over else battle.score_before_round
    return Result(battle, efforts, scores)


def checked_agent(agent: Any) -> Agent | str:
    if isinstance(agent, type) or not (isinstance(agent, str) or hasattr(agent, "choose")):
        arguments.refuse("an agent", "a name, or an instance of a subclass of Agent", agent)
    return cast("Agent | str", agent)


def _one_for_each_side(agents: object, sides: int) -> list[Agent | str]:
    wanted = f"{sides} agents, one for each side, such as [" + '"script", ' * (sides - 1) + '"random"]'
    listed = agents if isinstance(agents, list | tuple) else arguments.several("agents", agents, object, wanted)
    if len(listed) != sides:
        raise InputError(f"this battle needs {wanted}")
    return [*map(checked_agent, listed)]


def play_turn(
    battle: Battle,
    agents: Sequence[Agent | None],
    limit: Limit,
    *,
    seed: int = 0,
    efforts: tuple[Effort, ...] | None = None,
    names: Sequence[str] | None = None,
    ends_phases: bool = True,
) -> tuple[Effort, ...]:
    """Play the rest of this turn, adding to `efforts`. The dice of the agents' copies follow `seed`.

    It stops early if a side with no agent is to act. If it `ends_phases`, no agent is asked once every unit has acted.
    """
    efforts, names = efforts or tuple(Effort() for _ in agents), names or [type(agent).__name__ for agent in agents]
    turn, asked, spent, idle = battle.turn, 0, [0.0] * len(agents), 0
    while battle.turn == turn and not battle.over and (agent := agents[battle.to_act]) is not None:
        if ends_phases and battle.next_unit is None:
            battle.apply(END_PHASE)
            continue
        side, asked = battle.to_act, asked + 1
        # The script makes its own copy, and looks at nothing secret.
        copy = battle if is_script(agent) else as_seen(battle, seed=dice_state(seed, *turn, asked))
        left = _time_left(
            limit, 1.0 if side == turn[1] or battle.phase == "deployment" else SHARE_IN_ENEMY_TURN, spent[side]
        )
        with _blaming(battle, side, names[side]):
            start = clock.now()
            order = agent.choose(copy, left)
            seconds = clock.now() - start
            if not isinstance(order, Order):
                raise InputError(f"`choose` must return an Order, not {order!r}")
            if _is_new_to_agents(battle) and battle.refusal(order):
                order = script_order(battle)
            order = given_in(order, battle.phase)
            battle.apply(order)
            idle = idle + 1 if order.action == "hold" else 0
            if idle > len(battle.names.units) * len(battle.names.objectives):
                raise InputError(f"{order}: it repeats orders that change nothing")
        spent[side] += seconds
        _count(efforts[side], order, seconds, names[side])
    return efforts


def _is_new_to_agents(battle: Battle) -> bool:
    """An agent that knows only the classic game must still finish a battle, so the script mends these orders."""
    if battle.decision.is_reaction:
        return True
    if battle.scenario.rules == "classic" or battle.next_unit is None:
        return False
    unit, kind = battle.unit(str(battle.next_unit)), battle.decision.kind
    overruns = kind == "fight" and not unit.engaged
    return overruns or unit.location != "table" or kind in ("scouting", "pile-in", "consolidation")


def _time_left(limit: Limit, share: float, spent: float) -> Limit:
    return limit if limit.time is None else replace(limit, time=max(share * limit.time - spent, 0.0))


def _count(effort: Effort, order: Order, seconds: float, name: str) -> None:
    effort.seconds += seconds
    effort.handovers += order.handover is not None
    if order.phase:
        effort.orders[order.engine or name] += 1
        effort.actions[order.action] += 1


@contextmanager
def _blaming(battle: Battle, side: int, name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        fault = str(error)
        if not isinstance(error, WarplanError):
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})"
        when = f"playing {battle.scenario.sides[side].name} in round {battle.round}"
        raise AgentFailed(f"agent '{name}', {when}, failed: {fault}", side) from error
