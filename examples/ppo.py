"""Trains masked PPO on a small battle, plots its curve, and enters it in `warplan compare`.

pip install ".[ppo]"
python -m examples.ppo -o ppo

It learns against the script, and may not use the script's order, so all its play is its own.
"""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv

import planner

BATTLES = 256  # played at once
WINDOW = 500  # battles from each side, to a point of the curve
POINTS_SCALE = 20  # victory points to a reward of 1


def without_the_script(masks: np.ndarray) -> np.ndarray:
    """Action 0 is the script's order. It stays open only where nothing else is."""
    masks = masks.astype(bool)
    masks[..., 0] = ~masks[..., 1:].any(axis=-1)
    return masks


class Battles(VecEnv):
    """Stable-Baselines3 has an interface of its own for a vector of environments."""

    def __init__(self, scenario: str, seed: int) -> None:
        self.env, self.first_seed = planner.vector_env(scenario, BATTLES, "script", reward="score"), seed * BATTLES
        self.leads, self.final_leads = np.zeros(BATTLES), defaultdict[int, list[float]](list)  # the latter by side
        super().__init__(BATTLES, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> np.ndarray:
        return self.env.reset(seed=self.first_seed)[0]

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, points, over, _, info = self.env.step(self.actions)
        self.leads += points
        rewards = points / POINTS_SCALE + np.sign(self.leads) * over
        for side, lead in zip(info["side"][over], self.leads[over], strict=True):
            self.final_leads[side].append(lead)
        self.leads[over] = 0
        return observations, rewards, over, [{}] * BATTLES

    def env_method(self, name: str, *_: Any, **__: Any) -> Any:
        assert name == "action_masks"
        return without_the_script(self.env.action_masks())

    def get_attr(self, name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, name)] * BATTLES

    def set_attr(self, name: str, value: Any, indices: Any = None) -> None:
        setattr(self.env, name, value)

    def env_is_wrapped(self, *_: Any, **__: Any) -> list[bool]:
        return [False] * BATTLES

    def close(self) -> None:
        self.env.close()


class Curve(BaseCallback):
    """Each side weighs the same, though the battles of one may be shorter, and so more."""

    def __init__(self, battles: Battles) -> None:
        super().__init__()
        self.leads, self.points = battles.final_leads, list[tuple[int, float, float]]()

    def _on_step(self) -> bool:
        if min(map(len, self.leads.values()), default=0) >= WINDOW:
            means = [(np.mean(np.sign(leads) + 1) / 2, np.mean(leads)) for leads in self.leads.values()]
            steps, (score, lead) = self.num_timesteps, np.mean(means, axis=0)
            self.points.append((steps, score, lead))
            self.leads.clear()
            print(f"{steps:>10,} steps: {score:4.0%} against the script, {lead:+.1f} VP", end="\r", file=sys.stderr)
        return True

    def plot(self, title: str, path: Path) -> None:
        steps, scores, leads = np.reshape(self.points, (-1, 3)).T
        figure = Figure((8, 3.2), layout="constrained")
        figure.suptitle(title)
        panels = zip(figure.subplots(1, 2), (100 * scores, leads), ("Score, %", "Lead, VP"), (50, 0), strict=True)
        for axes, values, label, even in panels:
            axes.plot(steps / 1e6, values)
            axes.axhline(even, color="grey", linestyle=":")
            axes.set(xlabel="Steps, millions", ylabel=label)
        figure.savefig(path, dpi=110)


class Trained(planner.PolicyAgent):
    """For `--agents examples.ppo:Trained:model=ppo/model.zip`."""

    def __init__(self, model: str) -> None:
        torch.set_num_threads(1)
        self.model = MaskablePPO.load(model, device="cpu")

    def act(self, observation: np.ndarray, mask: np.ndarray) -> Any:
        return self.model.predict(observation, action_masks=without_the_script(mask), deterministic=True)[0]


def train(scenario: str, steps: int, seed: int, folder: Path) -> None:
    torch.set_num_threads(1)  # the network is too small to gain by more
    battles = Battles(scenario, seed)
    model = MaskablePPO(
        "MlpPolicy",
        battles,
        n_steps=32,
        batch_size=1024,
        n_epochs=3,
        learning_rate=lambda left: 1e-3 * left,
        gamma=1.0,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128]},
        seed=seed,
        device="cpu",
    )
    model.learn(steps, curve := Curve(battles))
    model.save(folder / "model.zip")
    curve.plot(f"Masked PPO against the script on {Path(scenario).stem}, while training", folder / "curve.png")
    print(f"\nWrote {folder / 'model.zip'} and {folder / 'curve.png'}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", nargs="?", default="first-contact")
    parser.add_argument("-o", "--output", type=Path, default=Path("ppo"), help="a folder for the model and the curve")
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--games", type=int, default=200, help="against each of random and script")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    try:
        train(options.scenario, options.steps, options.seed, options.output)
    except planner.WarplanError as error:
        parser.error(str(error))
    agents = f"examples.ppo:Trained:model={os.path.relpath(options.output / 'model.zip')},random,script"
    compare = [
        "compare",
        options.scenario,
        "--agents",
        agents,
        "--games",
        str(options.games),
        "--seed",
        str(options.seed),
    ]
    print("warplan", *compare, file=sys.stderr)
    return subprocess.run([sys.executable, "-m", "planner", *compare]).returncode


if __name__ == "__main__":
    sys.exit(main())
