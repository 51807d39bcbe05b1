"""A position as text or as a picture."""

from PIL import Image

from planner.rules.battle import Battle
from planner.rules.replays.preview import Preview

PICTURE_SIZE = (1024, 640)


def text(battle: Battle) -> str:
    sides = battle.scenario.sides
    moment = "Over" if battle.over else f"Round {battle.round}, {battle.phase}: {sides[battle.to_act].name} to act"
    lines = [moment + (f" with {battle.next_unit}" if not battle.over and battle.next_unit else "")]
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
    with photographing(Playback.of(replay), PICTURE_SIZE) as photograph:
        return photograph(0)
