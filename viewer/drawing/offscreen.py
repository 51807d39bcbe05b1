"""Canvases as Pillow images, through a framebuffer of a fixed size, whatever the screen's scaling."""

import arcade
from PIL import Image

from viewer.drawing.canvas import Canvas
from viewer.drawing.renderer import Renderer


class Offscreen:
    def __init__(self, size: tuple[int, int]) -> None:
        self._window = arcade.Window(64, 64, visible=False, antialiasing=False)
        context = self._window.ctx
        self._target = context.framebuffer(color_attachments=[context.texture(size)])
        self._renderer = Renderer(context)

    def photograph(self, canvas: Canvas) -> Image.Image:
        self._renderer.draw(canvas, self._target, self._target.size)
        return Image.frombytes("RGB", self._target.size, self._target.read(components=4), "raw", "RGBX", 0, -1)

    def close(self) -> None:
        self._window.close()
