"""What counts as the same position in a battle, and as the same move."""

from planner.jit.decorators import jitable
from planner.mcts.simulator import mix
from planner.rules.actions import is_use
from planner.rules.board import Board
from planner.rules.commands import Command
from planner.rules.state import State, position_words


@jitable
def position_key(board: Board, state: State) -> int:
    """62 bits, from the whole position."""
    high, low, words = 1, 2, position_words(board, state)
    for index in range(len(words)):
        word = int(words[index])
        if word != 0:
            for part in (4 * index + (word >> 62 & 3), word >> 31, word):
                high, low = mix(high, part), mix(low, part)
    return high << 31 | low


@jitable
def move_key_of(state: State, command: Command) -> int:
    """The same for orders that differ only in their weapons, or in where they end within a square inch."""
    move_key = mix(state.phase, command.action + 64 * command.weapons * is_use(command.action))
    return mix(mix(mix(mix(move_key, command.unit), command.target), int(command.x)), int(command.y))
