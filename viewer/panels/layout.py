"""How the screen is shared out, and what can be clicked."""

from collections.abc import Callable
from typing import NamedTuple

from viewer.geometry import Box, clamp

HEADER_HEIGHT = 52
CAPTION_HEIGHT = 58
FOOTER_HEIGHT = 40
SCORE_HEADING_HEIGHT = 34
SCORE_ROW_HEIGHT = 26


class Button(NamedTuple):
    name: str
    box: Box
    press: Callable[[], None]


class Layout(NamedTuple):
    header: Box
    board: Box
    caption: Box
    score: Box
    orders: Box
    footer: Box

    @classmethod
    def of(cls, screen: Box, sides: int) -> "Layout":
        sidebar = round(clamp(screen.width * 0.24, 230, 340))
        main, floor = screen.width - sidebar, screen.height - FOOTER_HEIGHT
        score = Box(main, HEADER_HEIGHT, sidebar, SCORE_HEADING_HEIGHT + SCORE_ROW_HEIGHT * sides)
        return cls(
            header=Box(0, 0, screen.width, HEADER_HEIGHT),
            board=Box(0, HEADER_HEIGHT, main, floor - CAPTION_HEIGHT - HEADER_HEIGHT),
            caption=Box(0, floor - CAPTION_HEIGHT, main, CAPTION_HEIGHT),
            score=score,
            orders=Box(main, score.bottom, sidebar, floor - score.bottom),
            footer=Box(0, floor, screen.width, FOOTER_HEIGHT),
        )
