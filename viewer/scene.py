"""A whole frame: a pure function of the replay, the time and what the user has chosen to look at."""

from viewer.board.stage import Stage
from viewer.board.table import draw_table
from viewer.drawing.canvas import Canvas
from viewer.panels.caption import draw_caption
from viewer.panels.footer import draw_footer
from viewer.panels.header import draw_header
from viewer.panels.layout import Button, Layout
from viewer.panels.orders import draw_orders
from viewer.panels.popups import draw_details, draw_keys, unit_at
from viewer.panels.score import draw_score
from viewer.playback import Playback


def draw_scene(canvas: Canvas, playback: Playback, *, interactive: bool = True) -> list[Button]:
    """Returns what can be clicked."""
    moment = playback.moment
    layout = Layout.of(canvas.area, len(moment.replay.sides))
    stage = Stage(canvas, playback.camera(layout.board), moment)
    pointer = playback.pointer if playback.pointer is not None and layout.board.contains(playback.pointer) else None
    hovered = None if pointer is None else unit_at(stage, pointer)
    draw_table(stage, hovered)
    draw_caption(canvas, layout.caption, moment)
    draw_score(canvas, layout.score, moment)
    buttons = [
        *draw_header(canvas, layout.header, playback),
        *draw_orders(canvas, layout.orders, playback),
        *draw_footer(canvas, layout.footer, playback, interactive=interactive),
    ]
    canvas.begin_pane(canvas.area)
    if playback.showing_keys:
        draw_keys(canvas)
    elif pointer is not None:
        draw_details(stage, pointer, hovered)
    return buttons
