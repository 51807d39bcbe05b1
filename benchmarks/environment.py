"""Steps a second of the environments, choosing at random, against loops over `Battle.apply`.

python -m benchmarks.environment
"""

import random
import time
from collections.abc import Iterator
from itertools import count

import numpy as np

from planner import Battle, Limit, Scenario, battle_env, generate_scenario, load_scenario, make_agent, vector_env

BATTLES, SECONDS = 256, 2.0


def by_orders(scenario: Scenario) -> Iterator[int]:
    """With no observation. Each battle is set up from the first, which is the quickest way."""
    rng, start = random.Random(0), Battle(scenario)
    for seed in count():
        battle = start.copy(seed=seed)
        while not battle.over:
            battle.apply(rng.choice(battle.legal_orders()))
            yield 1


def by_script(scenario: Scenario) -> Iterator[int]:
    """With no list of orders either."""
    script, start = make_agent("script"), Battle(scenario)
    for seed in count():
        battle = start.copy(seed=seed)
        while not battle.over:
            battle.apply(script.choose(battle, Limit()))
            yield 1


def by_pettingzoo(scenario: Scenario) -> Iterator[int]:
    rng, env = random.Random(0), battle_env(scenario)
    for seed in count():
        env.reset(seed=seed)
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            yield not over


def by_batch(scenario: Scenario) -> Iterator[int]:
    rng, env = np.random.default_rng(0), vector_env(scenario, BATTLES, opponent=None)
    _, info = env.reset(seed=0)
    while True:
        masks = info["action_mask"]
        *_, info = env.step((masks * rng.random(masks.shape, np.float32)).argmax(axis=1))
        yield BATTLES


def steps_a_second(steps: Iterator[int]) -> float:
    """By processor time, once all is compiled and the battles are out of step."""
    for _ in range(300):
        next(steps)
    start, made = time.process_time(), 0
    while time.process_time() - start < SECONDS:
        made += next(steps)
    return made / (time.process_time() - start)


if __name__ == "__main__":
    scenarios = {"first-contact": load_scenario("first-contact"), "10 v 10": generate_scenario(10, seed=5000)}
    scenarios["drop-zone"] = load_scenario("drop-zone")
    print("| Scenario | `legal_orders` | The script | `battle_env` | `vector_env` | Ratio |\n|---|---|---|---|---|---|")
    for name, scenario in scenarios.items():
        rates = [steps_a_second(way(scenario)) for way in (by_orders, by_script, by_pettingzoo, by_batch)]
        cells = " | ".join(f"{round(rate, -2):,.0f}" for rate in rates)
        print(f"| {name} | {cells} | {rates[-1] / max(rates[:2]):.0f} |")
