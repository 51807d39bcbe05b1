"""A game as it was played: where each turn began, and the orders that its side gave."""

from dataclasses import dataclass, replace
from functools import cached_property

from planner.agents.built_in.script_agent import script_order
from planner.review.dragging import dragged_units, orders_for_drags
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.replays.games import RecordedGame, Stop, Turn
from planner.scenario.schema import Scenario

ATTACK_PHASES = ("psychic", "shooting", "charge")
NO_DEEDS = ("wait", "end-phase", "hold")


@dataclass(frozen=True)
class PlayedTurn:
    number: int  # from 1, over the turns of all sides, as `warplan position` counts them
    start: Battle  # after the command phase
    orders: list[Order]  # of its own side, each in its own phase
    unrecorded: tuple[str, ...] = ()  # the phases in which a unit with no order may yet have acted
    notes: tuple[str, ...] = ()  # what cannot be judged


@dataclass(frozen=True)
class PlayedGame:
    battle: Battle  # any position of it
    turns: list[PlayedTurn]
    last: Scenario  # the position after the last of the turns
    notes: tuple[str, ...] = ()

    @cached_property
    def ends(self) -> list[Scenario]:
        """The position after each turn."""
        return [*(turn.start.scenario for turn in self.turns[1:]), self.last]


def played_game(game: RecordedGame) -> PlayedGame:
    """A last turn that has not got past its moves is left out."""
    with game.reading():
        battle, turns, notes = Battle(game.scenario), game.turns, list[str]()
        last = game.stops[-1]
        if turns and not _has_moved(turns[-1], last):
            *turns, begun = turns
            last = begun.stops[_opening(begun)]
            if _has_orders(begun.stops) or dragged_units(begun.side, begun.stops):
                notes.append(f"Turn {len(game.turns)} stops before its moves are over, and is left out.")
        if any(stop.phase == "deployment" for stop in game.stops):
            notes.append("Deployment is not judged.")
        played = [_played(battle, number, turn, game.stops) for number, turn in enumerate(turns, 1)]
        return PlayedGame(battle, played, last.scenario, tuple(notes))


def start_of_turn(battle: Battle, position: Scenario) -> Battle:
    """With no goals, since the engine is to play for the win chance, and with no reaction pending."""
    sides = [side.model_copy(update={"goals": []}) for side in position.sides]
    start = battle.from_position(position.model_copy(update={"sides": sides}))
    while start.decision.is_reaction:
        start.apply(script_order(start))
    return start


def own_orders(start: Battle, given: list[tuple[str, Order]]) -> list[Order]:
    """Without what an effect allowed out of its phase, which a plan cannot say."""
    for _, order in given:
        start.names.command(order)  # so that a damaged one is refused before the long work
    own = {unit.name for unit in start.army(start.turn[1])}
    in_phase = (order for phase, order in given if order.phase == phase and phase != "command")
    return [order for order in in_phase if order.unit in own and order.action not in NO_DEEDS]


def _has_orders(stops: list[Stop]) -> bool:
    return any(order.action not in NO_DEEDS for stop in stops for _, order in stop.orders)


def _has_moved(turn: Turn, last: Stop) -> bool:
    return turn.stops[-1] is not last or (len(turn.stops) > 1 and last.phase not in (None, "command", "movement"))


def _opening(turn: Turn) -> int:
    """The stop from which the turn is judged: after its command phase, and after any corrections by hand."""
    plays = (index for index in range(len(turn.stops) - 1) if _is_play(turn.side, turn.stops[index:]))
    return next(plays, len(turn.stops) - 1)


def _is_play(side: int, stops: list[Stop]) -> bool:
    """What comes between the first stop and the second."""
    first, second = stops[:2]
    if second.by_hand and (dragged_units(side, stops, 1) or not _has_orders(stops)):
        return True
    return first.phase not in (None, "command") and (bool(first.given) or second.phase != first.phase)


def _played(battle: Battle, number: int, turn: Turn, every_stop: list[Stop]) -> PlayedTurn:
    stops = turn.stops[_opening(turn) :]
    start = start_of_turn(battle, stops[0].scenario)
    played = PlayedTurn(number, start, own_orders(start, [each for stop in stops for each in stop.orders]))
    last, following = stops[-1], every_stop[1 + every_stop.index(stops[-1]) :][:1]
    if not following:
        to_come = ATTACK_PHASES[ATTACK_PHASES.index(last.phase) :] if last.phase in ATTACK_PHASES else ()
        note = f"It stops in the {last.phase} phase, and the script plays the rest."
        played = replace(played, unrecorded=to_come, notes=(note,))
    stops += [stop for stop in following if stop.by_hand]  # changes between two turns finish the first
    if following and following[0].by_hand and _skips_turns(start, following[0].scenario):
        played = replace(played, notes=("The next turn was set by hand, and all that led to it counts as luck.",))
    return _with_drags(played, stops) if any(stop.by_hand for stop in stops[1:]) else played


def _skips_turns(start: Battle, end: Scenario) -> bool:
    return start.from_position(end).turns_left != start.turns_left - 1


def _with_drags(played: PlayedTurn, stops: list[Stop]) -> PlayedTurn:
    """Wounds set by hand do not say who dealt them, and a charge that failed leaves no trace."""
    drags = dragged_units(played.start.turn[1], stops)
    orders, out_of_reach = orders_for_drags(played.start, played.orders, drags)
    recorded, notes = {order.phase for order in played.orders}, list(played.notes)
    unrecorded = {*played.unrecorded, "psychic", "shooting"}
    if "shooting" not in recorded:
        notes.append("No shots were recorded, so the script shoots for both plans, and a better aim counts as luck.")
    if drags and "charge" not in recorded:
        unrecorded.add("charge")
        notes.append("Units dragged into a fight have charged. The script says which others tried to.")
    notes += [f"No one order takes {unit} where it was dragged, so the script moves it." for unit in out_of_reach]
    others = (side for side in range(len(played.start.score)) if side != played.start.turn[1])
    if any(dragged_units(side, stops) for side in others):
        notes.append("Units of another side were dragged before its own turn began, which counts as luck here.")
    return replace(played, orders=orders, unrecorded=tuple(sorted(unrecorded)), notes=tuple(notes))
