"""A position as text or as a picture."""

from typing import Any

from PIL import Image

from planner.rules.battle import Battle
from planner.rules.replays.preview import Preview
from planner.scenario.teams import result_text
from viewer.replay import Step

PICTURE_SIZE = (1024, 640)


def text(battle: Battle) -> str:
    sides, lines = battle.scenario.sides, [_heading(battle)]
    for number, (side, score) in enumerate(zip(sides, battle.score, strict=True)):
        lines.append(f"{side.name}: {score} VP")
        for unit in battle.army(number):
            where = f"at ({unit.at[0]:.1f}, {unit.at[1]:.1f})" if unit.location == "table" else unit.location
            lines.append(f"  {unit.name}: {where}" + (f", {unit.wounds} W" if unit.models else ""))
    return "\n".join(lines)


def picture(battle: Battle) -> Image.Image:
    from viewer.export import photographing
    from viewer.playback import Playback

    replay, _ = Preview(battle.scenario).of(battle.position())
    if not battle.over:  # the viewer takes the round, the phase and the caption from a step
        when: dict[str, Any] = {"round": battle.round, "side": battle.turn[1], "phase": battle.phase}
        step = Step(**when, action="turn", text=_heading(battle), score=replay.score, control=replay.control)
        replay = replay.model_copy(update={"steps": [step]})
    with photographing(playback := Playback.of(replay), PICTURE_SIZE) as photograph:
        return photograph(0 if battle.over else playback.timeline.keyframe_time(0))


def _heading(battle: Battle) -> str:
    if battle.over:
        return result_text(battle.scenario.teams, battle.score)
    side = battle.scenario.sides[battle.to_act].name
    return f"Round {battle.round}, {battle.phase}: {side} to act with {battle.next_unit}"
