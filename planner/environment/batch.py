"""Many battles stepped together in compiled code, as a Gymnasium vector environment."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from planner import arguments
from planner.environment.actions import Offer
from planner.environment.extra import gymnasium
from planner.environment.rewards import Reward, earned
from planner.environment.spaces import Spaces
from planner.environment.stepping import EVERY_SIDE, RESTART, Batch, step_batch
from planner.environment.viewing import action_space, observation_space
from planner.errors import InputError
from planner.jit.records import packed
from planner.rules.dice import load_dice
from planner.rules.state import State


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
        self._spaces, self._edges = spaces, np.linspace(0, size, min(workers, size) + 1).astype(int).tolist()
        self._pool = ThreadPoolExecutor(len(self._edges) - 1)

    def __getstate__(self) -> dict[str, Any]:
        arrays = self._batch._asdict() | {"states": packed(self._batch.states), "offers": packed(self._batch.offers)}
        return vars(self) | {"_batch": arrays, "_pool": None}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        arrays = stored["_batch"]
        offers: Any = np.reshape(Offer.unpacked(arrays["offers"]), arrays["masks"].shape)  # type: ignore[arg-type]
        vars(self).update(stored)
        self._batch = Batch(**arrays | {"states": State.unpacked(arrays["states"]), "offers": offers})
        self._pool = ThreadPoolExecutor(len(self._edges) - 1)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Battle n has the dice of `seed` + n."""
        if options and "reset_mask" in options:
            raise InputError("the battles begin together, and one that ends begins again. Leave out `reset_mask`.")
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
        if self.closed:
            raise InputError("the environment is closed. Make another with `vector_env`.")
        self._batch.actions[:], spaces = actions, self._spaces
        step_rows = partial(step_batch, spaces.board, spaces.layout, spaces.opening, self._batch)
        spread = self._pool.map if len(self._edges) > 2 else map
        list(spread(step_rows, self._edges, self._edges[1:]))
