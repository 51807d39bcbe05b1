import time
from contextlib import suppress

import psutil

from planner import generate_scenario
from planner.agents.agent import Limit
from planner.arena.playing import play
from planner.arena.settings import Settings
from tests.arena.players import GATED

PATIENCE = 600  # a cold engine has to compile
LIMIT = Limit(iterations=10)
SCENARIOS = tuple(generate_scenario(2, seed=seed) for seed in (1, 2))


def settings_for(*agents, scenarios=SCENARIOS, **more):
    return Settings(scenarios, agents, LIMIT, **more)


def played_here(settings, seeds):
    """The games with no worker process, which is quick, and is what the workers must agree with."""
    return [play(settings.job(fixture)) for number in range(seeds) for fixture in settings.fixtures(number)]


def without_times(games):
    return [(game.fixture, game.seed, game.points, game.forfeit, game.orders) for game in games]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gated(folder):
    (folder / "gate").touch()
    return f"{GATED}:folder={folder}"


def stuck_processes(folder, is_running=lambda: True):
    """Waits for the gated agent to stick, and gives its process and its solver's."""
    wait_until(lambda: (folder / "stuck").exists() or not is_running())
    return [psutil.Process(int(pid)) for pid in (folder / "stuck").read_text().split()]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
