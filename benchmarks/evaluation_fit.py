"""Fit the search's evaluation to how the script's battles end: python -m benchmarks.evaluation_fit"""

import numpy as np

from planner import Battle, generate_scenario
from planner.rules.referee import carry_out
from planner.search.evaluation import features, turns_left
from planner.tactics.script import script_command

SCENARIOS = 600  # reports use seeds from 5000 up
DICE = 3


def main() -> None:
    rows, gains, turns = [], [], []
    for seed in range(SCENARIOS):
        start = Battle(generate_scenario((4, 6, 10, 14)[seed % 4], seed=seed))
        for dice in range(DICE):
            battle, margins, turn = start.copy(seed=DICE * seed + dice), [], start.turn
            while not battle.over:
                if battle.turn != turn:
                    turn = battle.turn
                    rows.append(features(battle.board, battle.state))
                    turns.append(turns_left(battle.board, battle.state))
                    margins.append(battle.score[0] - battle.score[1])
                carry_out(battle.board, battle.state, script_command(battle.board, battle.state))
            gains += [battle.score[0] - battle.score[1] - margin for margin in margins]
    spread = np.array(turns) ** 0.5
    weights = np.linalg.lstsq(np.array(rows) / spread[:, None], gains / spread)[0]
    errors = gains - np.array(rows) @ weights
    print(f"WEIGHTS = {tuple(weights.round(3).tolist())}")
    print(f"Points still to be won: {np.std(gains):.1f} either way, of which {errors.std():.1f} is not foreseen")
    print(f"DOUBT = {(errors / spread).std() * np.sqrt(3) / np.pi:.1f}")  # the logistic curve of that spread


if __name__ == "__main__":
    main()
