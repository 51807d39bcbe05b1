"""Many battles stepped together in compiled code, as a Gymnasium vector environment."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from planner import arguments
from planner.environment.actions import Offer
from planner.environment.extra import gymnasium
from planner.environment.rewards import Reward, checked_reward, earned
from planner.environment.spaces import Source, Spaces, spaces_of
from planner.environment.stepping import EVERY_SIDE, RESTART, Batch, step_batch
from planner.environment.viewing import action_space, observation_space
from planner.errors import InputError
from planner.rules.dice import load_dice
from planner.rules.state import State

MOST_BATTLES = 4096


def vector_env(
    scenario: Source,
    size: int,
    opponent: str | None = "script",
    *,
    side: int | None = None,
    reward: Reward = "result",
    workers: int = 1,
) -> "VectorEnv":
    """With no `opponent` the actions play every side. With no `side`, battle n's learner has each side in turn by n."""
    spaces, size = spaces_of(scenario), arguments.count("size", size)
    if size > MOST_BATTLES:
        arguments.refuse("size", f"at most {MOST_BATTLES:,}", size)
    if opponent not in ("script", None):
        arguments.refuse("opponent", '"script" or None, which run compiled. `gymnasium_env` takes any agent', opponent)
    if opponent is None and side is not None:
        raise InputError("with no opponent the actions play every side. Leave out `side`.")
    sides = np.arange(size) % spaces.board.side_count if side is None else np.full(size, spaces.checked_side(side))
    return VectorEnv(spaces, sides, opponent is None, checked_reward(reward), arguments.count("workers", workers))


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """A battle that ends begins again within the same step."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}  # noqa: RUF012 (as Gymnasium has it)

    def __init__(self, spaces: Spaces, sides: Any, self_play: bool, reward: Reward, workers: int) -> None:
        size, actions, width = len(sides), len(spaces.action_names), len(spaces.observation_names)
        self.num_envs, self.action_names, self.observation_names = size, spaces.action_names, spaces.observation_names
        self.single_action_space, self.single_observation_space = action_space(spaces), observation_space(spaces)
        self.action_space = gymnasium.vector.utils.batch_space(self.single_action_space, size)
        self.observation_space = gymnasium.vector.utils.batch_space(self.single_observation_space, size)
        self._reward, self._earned, self._begun = reward, np.zeros((size, spaces.board.side_count)), False
        self._batch = Batch(
            states=State.blanks(size),
            learners=np.full(size, EVERY_SIDE) if self_play else 1 << sides,
            actions=np.zeros(size, np.int64),
            offers=np.reshape(Offer.blanks(size * actions), (size, actions)),  # type: ignore[arg-type]
            masks=np.zeros((size, actions), np.int8),
            observations=np.zeros((size, width), np.float32),
            sides=sides,
            leads=np.zeros(self._earned.shape, np.int64),
            over=np.zeros(size, np.bool_),
            last_observations=np.zeros((size, width), np.float32),
        )
        self._step_rows = partial(step_batch, spaces.board, spaces.layout, spaces.opening, self._batch)
        self._edges = np.linspace(0, size, min(workers, size) + 1).astype(int).tolist()
        self._pool = ThreadPoolExecutor(len(self._edges) - 1)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Battle n has the dice of `seed` + n."""
        if seed is not None or not self._begun:
            first = secrets.randbits(63) if seed is None else arguments.whole_number("seed", seed)
            for row, state in enumerate(self._batch.states):
                load_dice(state, first + row)
        self._begun, self._earned[:] = True, 0
        self._play(RESTART)
        return self._batch.observations.copy(), self._info()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """A battle's reward is for the side that acted. `rewards` in the info has every side's."""
        batch, rows = self._batch, np.arange(self.num_envs)
        actions, movers = self._checked(actions), batch.sides.copy()
        masked = batch.masks[rows, actions] == 0
        self._play(actions)
        over, so_far = batch.over.copy(), earned(self._reward, batch.leads, batch.over[:, None])
        rewards, self._earned = so_far - self._earned, np.where(over[:, None], 0.0, so_far)
        info = self._info() | {"rewards": rewards, "masked": masked}
        if over.any():
            info |= {
                "final_obs": np.full(self.num_envs, None),
                "_final_obs": over,
                "final_info": {},
                "_final_info": over,
            }
            for row in rows[over]:
                info["final_obs"][row] = batch.last_observations[row].copy()
        return batch.observations.copy(), rewards[rows, movers], over, np.zeros_like(over), info

    def action_masks(self) -> Any:
        return self._batch.masks.copy()

    def close_extras(self, **_: Any) -> None:
        self._pool.shutdown()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "side": self._batch.sides.copy()}

    def _checked(self, actions: Any) -> Any:
        if not self._begun:
            raise InputError("the battles have not begun. Call `reset` first.")
        given, most = np.asarray(actions), len(self.action_names) - 1
        if (
            given.shape != (self.num_envs,)
            or given.dtype.kind not in "iu"
            or not 0 <= given.min() <= given.max() <= most
        ):
            arguments.refuse("actions", f"{self.num_envs} whole numbers from 0 to {most}", actions)
        return given

    def _play(self, actions: Any) -> None:
        self._batch.actions[:] = actions
        spread = self._pool.map if len(self._edges) > 2 else map
        list(spread(self._step_rows, self._edges, self._edges[1:]))
