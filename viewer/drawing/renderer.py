"""Draws a canvas with Arcade. Text is sprites too, so each pane is one `SpriteList` and one draw call."""

import math
from collections import defaultdict
from itertools import count

import arcade
from PIL import ImageOps

from viewer.drawing.canvas import Canvas, Picture, Stamp
from viewer.drawing.damage import damage
from viewer.geometry import Box

ATLAS_SIZE = (2048, 2048)
STALE_PIXEL_LIMIT = 2_000_000  # painted since the first frame of this atlas

_texture_names = count()


class Textures:
    """The pictures painted so far, in an atlas of their own."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.atlas = arcade.DefaultTextureAtlas(ATLAS_SIZE, ctx=context)
        self.pixels = 0
        self._known: dict[Picture, arcade.Texture] = {}

    def __getitem__(self, picture: Picture) -> arcade.Texture:
        if (texture := self._known.get(picture)) is None:
            image = picture.paint(*picture.arguments)
            if not picture.full_bleed:
                image = ImageOps.expand(image, 1, (255, 255, 255, 0))
            name = f"picture {next(_texture_names)}"
            texture = arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=name)
            self._known[picture] = texture
            self.pixels += image.width * image.height
        return texture


class Sprites:
    """The sprites of one pane. From frame to frame only those whose stamp has changed are touched."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=textures.atlas)
        self._shown: list[Stamp] = []

    def update(self, stamps: list[Stamp]) -> None:
        while len(self._list) > len(stamps):
            self._list.pop()
        for sprite, stamp, shown in zip(self._list, stamps, self._shown, strict=False):
            if stamp is shown:
                continue
            if stamp.picture != shown.picture or stamp[2:] != shown[2:]:
                self._dress(sprite, stamp)
            elif stamp.centre != shown.centre:  # as nearly all do when the view is panned
                sprite.position = stamp.centre.real, -stamp.centre.imag
        for stamp in stamps[len(self._list) :]:
            self._list.append(self._dress(arcade.Sprite(self._textures[stamp.picture]), stamp))
        self._shown = stamps

    def draw(self) -> None:
        self._list.draw()

    def _dress(self, sprite: arcade.Sprite, stamp: Stamp) -> arcade.Sprite:
        texture = sprite.texture = self._textures[stamp.picture]
        width, height = stamp.width, stamp.height
        if not stamp.picture.full_bleed:
            # Arcade crops half a texel from every edge: that is half of the clear border, and this is the rest.
            width, height = width + width / (texture.width - 2), height + height / (texture.height - 2)
        sprite.size = width, height
        sprite.position = stamp.centre.real, -stamp.centre.imag
        sprite.angle = math.degrees(stamp.angle)
        sprite.color = stamp.colour
        return sprite


class Renderer:
    """Keeps a framebuffer of `size` pixels up to date with the latest canvas."""

    def __init__(self, context: arcade.ArcadeContext, size: tuple[int, int]) -> None:
        self.frame = context.framebuffer(color_attachments=[context.texture(size)])
        self._context = context
        self._camera = arcade.Camera2D(position=(0, 0), render_target=self.frame)
        self._shown: Canvas | None = None
        self._pixel_limit = 0  # set by the first frame of each atlas
        self._start_afresh()

    def draw(self, canvas: Canvas) -> None:
        if self._textures.pixels > self._pixel_limit:
            self._start_afresh()
        for number, pane in enumerate(canvas.panes):
            self._panes[number].update(pane.stamps)
        self._camera.projection = arcade.LRBT(0, canvas.area.width, -canvas.area.height, 0)
        with self._camera.activate():
            for box in damage(self._shown, canvas):
                self._redraw(canvas, box)
        self._shown = canvas
        self._pixel_limit = self._pixel_limit or self._textures.pixels + STALE_PIXEL_LIMIT
        self._context.gc()

    def _redraw(self, canvas: Canvas, box: Box) -> None:
        across, down = self.frame.width / canvas.area.width, self.frame.height / canvas.area.height
        for number, pane in enumerate(canvas.panes):
            part = box.within(pane.box)
            left, right = round(part.left * across), round(part.right * across)
            top, bottom = round(part.top * down), round(part.bottom * down)
            if left < right and top < bottom:
                pixels = (left, self.frame.height - bottom, right - left, bottom - top)
                if pane.background:  # far quicker than a sprite of that size under software rendering
                    self.frame.clear(color=pane.background, viewport=pixels)
                self.frame.scissor = pixels
                self._panes[number].draw()
        self.frame.scissor = None

    def _start_afresh(self) -> None:
        """Forget every picture, or old captions would fill the atlas as a long replay goes on."""
        textures = self._textures = Textures(self._context)
        self._panes = defaultdict[int, Sprites](lambda: Sprites(textures))
        self._pixel_limit = 0
