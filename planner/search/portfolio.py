"""Portfolio greedy search (Churchill and Buro, 2013): each unit has a script, improved one unit at a time.

A step tries every script for one unit, on common dice, while the others keep theirs. A sweep has a step for each unit
that has yet to act, and then for each enemy, who so responds. Dice make a few playouts a poor guide, so each sweep has
twice as many as the last, and a unit's scores add up from sweep to sweep.
"""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.mcts.simulator import mix
from planner.rules.board import UNITS, army, enemies
from planner.rules.commands import Command
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.sequence import next_unit, turns_left
from planner.search.playouts import carry_out_on_common_dice, horizon_in_turns, play_the_rest, playout_command
from planner.search.portfolio_scripts import Script, scripted_command
from planner.search.simulator import BattleSimulator

SCRIPTS = len(Script)


class Assignment(Record):
    """When blank, every unit has the usual script."""

    scripts: Annotated[list[int], UNITS]


class Trial(Record):
    """How the scripts have done for one unit. A round gives each one playout."""

    unit: int
    seed: int
    playouts: int
    latest: Annotated[list[float], SCRIPTS]  # in the round under way
    totals: Annotated[list[float], SCRIPTS]  # of the whole rounds


class PortfolioSearch:
    """Improves the assignment in place, for the position where the game starts."""

    def __init__(
        self, game: BattleSimulator, assignment: Assignment, *, playouts: int, respond: bool, seed: int
    ) -> None:
        self.game, self.assignment = game, assignment
        self.trials = {unit: Trial.blank() for unit in _units_to_improve(game, respond)}
        for unit, trial in self.trials.items():
            trial.unit, trial.seed = unit, mix(seed, unit)
        self._steps = self._sweeps(playouts)
        self._trial, self._due = next(self._steps)

    def improve(self, playouts: int) -> None:
        while playouts > 0:
            batch = min(playouts, self._due)
            _try_scripts(self.game, self.assignment, self._trial, batch)
            playouts, self._due = playouts - batch, self._due - batch
            if self._due == 0:
                self._adopt_best(self._trial)
                self._trial, self._due = next(self._steps)

    def means(self, unit: int) -> list[float]:
        """Each script's score for the unit's side, if the unit has had a round."""
        trial = self.trials.get(unit)
        rounds = 0 if trial is None else trial.playouts // SCRIPTS
        return [float(total / rounds) for total in self.trials[unit].totals] if rounds else []

    def conclude(self) -> None:
        """Use the whole rounds of the step that the limit cut short."""
        self._adopt_best(self._trial)

    def _sweeps(self, playouts: int) -> Iterator[tuple[Trial, int]]:
        return ((trial, SCRIPTS * playouts * 2**sweep) for sweep in count() for trial in self.trials.values())

    def _adopt_best(self, trial: Trial) -> None:
        present = self.assignment.scripts[trial.unit]
        self.assignment.scripts[trial.unit] = max(
            range(SCRIPTS), key=lambda each: (trial.totals[each], each == present)
        )


def command_by(game: BattleSimulator, script: Script) -> Command:
    """For the unit at hand."""
    assignment = Assignment.blank()
    assignment.scripts[next_unit(game.board, game.start)] = script
    return _try_scripts(game, assignment, Trial.blank(), 0)


def _units_to_improve(game: BattleSimulator, respond: bool) -> list[int]:
    board, state = game.board, game.start
    first = next_unit(board, state)
    ours = [unit for unit in army(board, state.decision.side) if state.units[unit].ready and unit != first]
    replies = respond and min(game.playouts.horizon, turns_left(board, state)) > 1
    return [first, *ours, *(int(unit) for unit in enemies(board, first) if replies and on_table(state.units[unit]))]


@entry_point
def _try_scripts(game: BattleSimulator, assignment: Assignment, trial: Trial, playouts: int) -> Command:
    """Returns the assignment's next command, for which a second entry point would compile the scripts again."""
    present = assignment.scripts[trial.unit]
    for _ in range(playouts):
        rounds, script = divmod(trial.playouts, SCRIPTS)
        assignment.scripts[trial.unit] = script
        _play_out(game, assignment, mix(trial.seed, rounds))
        _note_score(trial, script, game.playouts.scores[game.board.profiles[trial.unit].team])
    assignment.scripts[trial.unit] = present
    game.restart()
    unit = next_unit(game.board, game.state)
    return scripted_command(game, unit, assignment.scripts[unit])


@jitable
def _note_score(trial: Trial, script: int, score: float) -> None:
    trial.latest[script] = score
    trial.playouts += 1
    if script == SCRIPTS - 1:
        for each in range(SCRIPTS):
            trial.totals[each] += trial.latest[each]


@jitable
def _play_out(game: BattleSimulator, assignment: Assignment, seed: int) -> None:
    """The scripts play this turn and the replies. After them every unit plays as usual."""
    game.restart()
    board, state = game.board, game.state
    turns, scripted = turns_left(board, state), min(board.side_count, horizon_in_turns(game.playouts, board))
    while state.phase != Phase.OVER and turns - turns_left(board, state) < scripted:
        unit = next_unit(board, state)
        if unit == NOBODY or assignment.scripts[unit] == Script.USUAL:
            command = playout_command(game.playouts, board, state)
        else:
            command = scripted_command(game, unit, assignment.scripts[unit])
        carry_out_on_common_dice(board, state, command, seed)
    play_the_rest(game.playouts, board, state, seed, scripted)
