"""Agents that misbehave, or stop on cue. Workers import them by name."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from planner.agents.built_in.random_agent import RandomAgent
from planner.agents.built_in.script_agent import ScriptAgent
from planner.rules.orders import Order

FAULTY = f"{__name__}:Faulty"
GATED = f"{__name__}:Gated"
HESITANT = f"{__name__}:Hesitant"


class Faulty(ScriptAgent):
    """Fails only as the second side, so that each pair has one whole game."""

    def __init__(self, fault: str):
        self.fault = fault

    def choose(self, battle, limit):
        if battle.to_act == 0:
            return super().choose(battle, limit)
        if self.fault == "exit":
            os._exit(7)
        while self.fault == "hang":
            pass
        if self.fault == "raise":
            raise RuntimeError("=<b>boom</b>")
        return Order("move", battle.next_unit, to=(-50, -50))


class Hesitant(ScriptAgent):
    """Hands over at every order of round 1. It chatters, and names its engine after its number of cores."""

    def choose(self, battle, limit):
        print("thinking aloud")
        handover = "no plan" if battle.round == 1 else None
        return replace(super().choose(battle, limit), engine=os.environ["WARPLAN_WORKERS"], handover=handover)


class Gated(RandomAgent):
    """Plays as `random`. In its process's third game it takes the file `gate`, if that is there, and sticks."""

    games = 0

    def __init__(self, folder: Path):
        super().__init__()
        self.folder = folder

    def begin(self, seed):
        super().begin(seed)
        Gated.games += 1
        if Gated.games == 3:
            try:
                (self.folder / "gate").rename(self.folder / "taken")
            except FileNotFoundError:
                return
            solver = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True)
            (self.folder / "taken").write_text(f"{os.getpid()} {solver.pid}")
            (self.folder / "taken").rename(self.folder / "stuck")
            time.sleep(300)


class Tiring(ScriptAgent):
    """Moves no more after so many orders in its life, so a game shows whether it has played another."""

    def __init__(self, energy: int):
        self.energy, self.given = energy, []

    def choose(self, battle, limit):
        tired = len(self.given) >= self.energy and battle.decision.kind == "movement"
        self.given.append(Order("wait", battle.next_unit) if tired else super().choose(battle, limit))
        return self.given[-1]
