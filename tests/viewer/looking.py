"""Ways to look at a frame: its pixels, and the words and models in it."""

import numpy as np
from PIL import Image

from viewer.board.figures import paint_figure
from viewer.board.stage import Stage
from viewer.drawing.canvas import Canvas, Stamp
from viewer.drawing.lettering import paint_text
from viewer.geometry import Box, Vec
from viewer.panels.layout import Layout
from viewer.playback import Playback
from viewer.replay import Replay
from viewer.scene import draw_scene
from viewer.theme import Colour
from viewer.timeline import Timeline

SIZE = (1280, 800)
LAYOUT = Layout.of(Box(0, 0, *SIZE), sides=2)


def paused_on(replay: Replay, step: int) -> Playback:
    playback = Playback(Timeline(replay))
    playback.pause_at(playback.timeline.keyframe_time(step))
    return playback


def on_screen(replay: Replay, point: tuple[float, float]) -> Vec:
    return Playback(Timeline(replay)).camera(LAYOUT.board).to_screen(Vec(*point))


def stage_of(playback: Playback) -> Stage:
    canvas = Canvas(*SIZE)
    canvas.begin_pane(LAYOUT.board)
    return Stage(canvas, playback.camera(LAYOUT.board), playback.moment)


def stamps(playback: Playback, size: tuple[int, int] = SIZE) -> list[Stamp]:
    canvas = Canvas(*size)
    draw_scene(canvas, playback)
    return [stamp for pane in canvas.panes for stamp in pane.stamps]


def words(playback: Playback) -> list[str]:
    return [stamp.picture.arguments[0] for stamp in stamps(playback) if stamp.picture.paint is paint_text]


def models(playback: Playback) -> list[Stamp]:
    return [stamp for stamp in stamps(playback) if stamp.picture.paint is paint_figure]


def count_pixels(image: Image.Image, colour: Colour, box: Box | None = None, tolerance: int = 30) -> int:
    part = image.crop((box.left, box.top, box.right, box.bottom)) if box else image
    return int((np.abs(np.asarray(part.convert("RGB"), dtype=int) - colour[:3]).max(axis=-1) <= tolerance).sum())


def difference(one: Image.Image, other: Image.Image) -> float:
    """The mean difference of a colour channel, from 0 to 255."""
    return float(np.abs(np.asarray(one.convert("RGB"), dtype=int) - np.asarray(other.convert("RGB"))).mean())
