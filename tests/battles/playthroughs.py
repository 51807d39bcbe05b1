"""Golden battles, as text. After a deliberate change, `make golden` rewrites them; read the diff."""

from pathlib import Path

from planner import generate_scenario, load_scenario, play_battle
from tests.battles.armies import exotic_scenario

GOLDEN = Path(__file__).with_name("golden")
BATTLES = {
    "first-contact": (lambda: load_scenario("first-contact"), ["script", "script"]),
    "script-against-random": (lambda: generate_scenario(3, seed=0), ["script", "random"]),
    "exotic-abilities": (lambda: exotic_scenario(1), ["script", "script"]),
    "three-way": (lambda: load_scenario("three-way"), ["script"] * 3),
    "doubles": (lambda: load_scenario("doubles"), ["script"] * 4),
}


def playthrough(name):
    make_scenario, agents = BATTLES[name]
    replay = play_battle(make_scenario(), agents, seed=0, record=True).battle.replay()
    lines = [("" if step.action == "turn" else "  ") + step.text + _remarks(step) for step in replay.steps]
    return "\n".join([*lines, replay.result, ""])


def _remarks(step):
    remarks = [f"rolls {step.roll.total} for {step.roll.needed}"] if step.roll else []
    remarks += [f"{each.weapon} {each.attacks}/{each.hits}/{each.wounds}/{each.unsaved}" for each in step.volleys]
    return "".join(f"; {remark}" for remark in [*remarks, step.reason] if remark)


if __name__ == "__main__":
    for name in BATTLES:
        (GOLDEN / f"{name}.txt").write_text(playthrough(name), encoding="utf-8")
