"""The referee of a game in the window. With `players` it rolls the dice; without, it follows a real table."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import cast

from planner.agents.agent import Limit
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import END_PHASE, play_turn
from planner.analysis.places.legal_places import legal_places
from planner.analysis.places.threat_map import threat_map
from planner.companion import stepping
from planner.companion.choices import Choices
from planner.companion.game import Game
from planner.companion.modes import Following, Play, Playing, no_order
from planner.companion.offers import ROLL, WOUNDS, offer_of, plain_offer
from planner.companion.prompts import dice_before_the_turn, prompt_of
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.replays.preview import Preview
from planner.scenario.editing.positions import at_position, position_of
from planner.scenario.schema import Scenario
from viewer.board.places import LegalPlaces
from viewer.board.threats import ThreatMap
from viewer.editor.callbacks import Offer, Outcome, Prompt, Refused
from viewer.editor.position import Position
from viewer.geometry import Vec
from viewer.replay import Replay

ENGINES_TURN = "it is the engine's turn to act"


class WindowReferee:
    def __init__(self, scenario: Scenario, players: tuple[str, ...] = (), seed: int = 0) -> None:
        self._scenario, self.preview, self._battle = scenario, Preview(scenario), Battle(scenario)
        self.mode = Playing(self._battle, players, seed) if players else Following(self._battle, self.preview, seed)
        self.rolls_dice = self.mode.rolls_dice
        # The window asks the same questions for every frame.
        self._choices, self._prompt = lru_cache(4)(self._choices_at), lru_cache(4)(self._prompt_at)
        self._offer, self._offers = lru_cache(256)(self._offer_at), lru_cache(16)(self._offers_at)

    @property
    def has_psykers(self) -> bool:
        board = self._battle.snapshot()[0]
        return any(profile.smite for profile in board.profiles[: board.unit_count])

    def warm_up(self) -> None:
        """Compiling takes a minute on a new machine, which must not be with the window open."""
        battle = self._battle.copy(seed=0)
        rehearse(battle.copy(), [])
        play_turn(battle, [ScriptAgent()] * len(battle.score), Limit())
        first, last = battle.scenario.sides[0].units[0], battle.scenario.sides[battle.scenario.opponents(0)[0]].units[0]
        for melee in (False, True):
            self._battle.odds(first.name, last.name, melee=melee)

    def scenario_at(self, position: Position) -> Scenario:
        return at_position(position.game.scenario if isinstance(position.game, Game) else self._scenario, position)

    def game_at(self, position: Position) -> Game:
        """With the latest changes by hand."""
        if not isinstance(game := position.game, Game):
            return Game.of(self.scenario_at(position), self.preview)
        is_current = position == position_of(game.scenario, game)
        return game if is_current else game.edited(self.scenario_at(position), self.preview)

    def replay(self, position: Position) -> Replay:
        return self.game_at(position).replay(self.mode.players)

    # What can be done

    def prompt(self, position: Position) -> Prompt:
        return self._prompt(position)

    def offers(self, position: Position, unit: int, target: int | None) -> tuple[Offer, ...]:
        return self._offers(position, unit, target)

    def aimed(self, position: Position, unit: int, at: Vec, over: int | None) -> Offer:
        return self._offer(position, self._choices(position).aimed(unit, at, over))

    def pins(self, position: Position, unit: int, target: int | None) -> tuple[Offer, ...]:
        choices = self._choices(position)
        return tuple(plain_offer(choices.battle, order) for order in choices.pins(unit, target))

    def when_due(self, position: Position, offer: Offer) -> Offer:
        battle, order = self._choices(position).battle.copy(), cast(Order, offer.order)
        stepping.lead_up_to(battle, order, for_all=not self.rolls_dice)
        due = self._with_its_dice(offer_of(battle, order))
        return due._replace(text=offer.text, words=offer.words or due.words)

    def places(self, position: Position, unit: int) -> list[LegalPlaces]:
        choices = self._choices_at(position)  # its own, since this runs beside the window
        return [legal_places(choices.battle, Order(action, choices.names[unit])) for action in choices.moves(unit)]

    def threats(self, position: Position, unit: int) -> ThreatMap:
        return threat_map(self._opened(position), self._battle.names.units[unit])

    def _choices_at(self, position: Position) -> Choices:
        return Choices(self._opened(position))

    def _opened(self, position: Position) -> Battle:
        return self._battle.from_position(self.scenario_at(position), tested=self._is_tested(position))

    def _is_tested(self, position: Position) -> bool:
        """A real table rolls its own battle-shock tests. Before the game begins they are as `solve` has them."""
        return position.game is not None and not self.rolls_dice

    def _prompt_at(self, position: Position) -> Prompt:
        choices, scenario = self._choices(position), self.scenario_at(position)
        if position.game and not position.phase:
            headline = f"Round {scenario.round}: the command phase of {scenario.sides[position.to_move].name}"
            return Prompt(headline, " ".join(dice_before_the_turn(choices.battle, scenario)), onward="End phase")
        battle, given = choices.battle, position.game.given if isinstance(position.game, Game) else []
        if self.mode.is_engines_turn(battle):
            side = scenario.sides[battle.to_act].name
            prompt = Prompt(f"{side} ({self.mode.players[battle.to_act]}) is thinking", "", by_engine=True)
        else:
            prompt = prompt_of(choices)
        acted = {
            order.unit for phase, order in given if phase == battle.phase != "fight" and order.unit and not order.name
        }
        return prompt._replace(
            usual=prompt.usual and self._with_its_dice(prompt.usual),
            given=frozenset(order for _, order in given),
            finished=frozenset(battle.names.unit(name) for name in acted if not battle.unit(name).ready),
        )

    def _offers_at(self, position: Position, unit: int, target: int | None) -> tuple[Offer, ...]:
        choices = self._choices(position)
        orders = choices.orders(unit, target)
        return (
            () if self.mode.is_engines_turn(choices.battle) else tuple(self._offer(position, each) for each in orders)
        )

    def _offer_at(self, position: Position, order: Order) -> Offer:
        battle = self._choices(position).battle
        offer = self._with_its_dice(offer_of(battle, order))
        return offer._replace(refusal=ENGINES_TURN) if self.mode.is_engines_turn(battle) else offer

    def _with_its_dice(self, offer: Offer) -> Offer:
        return offer._replace(dice=()) if self.rolls_dice else offer

    # Doing it

    def begin(self, position: Position) -> Outcome:
        return _outcome(game := self.game_at(position), self.mode.begun(game))

    def give(self, position: Position, offer: Offer) -> Outcome:
        order, told = cast(Order, offer.order), {result.name: result.value for result in offer.dice}

        def play(battle: Battle) -> None:
            stepping.lead_up_to(battle, order, for_all=not self.rolls_dice)
            battle.apply_as_rolled(order, roll=told.get(ROLL), wounds=told.get(WOUNDS))

        return self._play(position, play)

    def accept(self, position: Position, offers: Sequence[Offer]) -> Outcome:
        orders, left_out = [cast(Order, offer.order) for offer in offers], list[str]()
        play = partial(stepping.play_plan, orders=orders, for_all=not self.rolls_dice)
        return self._play(position, lambda battle: left_out.extend(play(battle)))._replace(left_out=tuple(left_out))

    def pass_on(self, position: Position) -> Outcome:
        return self._play(position, stepping.pass_on if position.phase else no_order)

    def pass_until(self, position: Position, phase: str | None) -> Outcome:
        before = self._game_to_play(position)
        game = self.mode.passed_until(before, phase, tested=self._is_tested(position))
        if game.length == before.length:
            raise Refused(self._choices(position).battle.refusal(END_PHASE) or "the turn has come that far already")
        return _outcome(before, game)

    def after_the_engine(self, position: Position, played: Replay) -> Outcome:
        game = (before := self.game_at(position)).continued(played)
        has_moved_on = game.scenario.when != before.scenario.when
        return _outcome(before, self.mode.played(game, self.mode.skip_idle_phases) if has_moved_on else game)

    def _play(self, position: Position, play: Play) -> Outcome:
        game = self._game_to_play(position)
        return _outcome(game, self.mode.played(game, play, tested=self._is_tested(position)))

    def _game_to_play(self, position: Position) -> Game:
        if position.game and self.prompt(position).by_engine:
            raise Refused(ENGINES_TURN)
        return self.game_at(position)


def _outcome(before: Game, game: Game) -> Outcome:
    return Outcome(position_of(game.scenario, game), game.shown, len(before.shown.steps))
