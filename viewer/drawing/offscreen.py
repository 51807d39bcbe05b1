"""Canvases as Pillow images, through a framebuffer of a fixed size, whatever the screen's scaling."""

import arcade
from PIL import Image

from viewer.drawing.canvas import Canvas
from viewer.drawing.renderer import Renderer


class Offscreen:
    def __init__(self, size: tuple[int, int]) -> None:
        self._window = arcade.Window(64, 64, visible=False, antialiasing=False)
        self._renderer = Renderer(self._window.ctx, size)

    def photograph(self, canvas: Canvas) -> Image.Image:
        self._renderer.draw(canvas)
        frame = self._renderer.frame
        return Image.frombytes("RGB", frame.size, frame.read(components=4), "raw", "RGBX", 0, -1)

    def close(self) -> None:
        self._window.close()
