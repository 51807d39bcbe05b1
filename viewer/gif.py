"""An animated GIF, written a frame at a time. Pillow's own `save_all` would hold every frame in memory."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

UNCHANGED = 255  # the transparent index, through which the frame before shows
LEAVE_IN_PLACE = 1
FINE_SHADES = 56
FLAT_AREA = 4000  # pixels of one colour; a panel with more needs no more shades for that


def palette_for(samples: Iterable[Image.Image]) -> Image.Image:
    """One palette for the whole film, so that what stands still stays the same from frame to frame."""
    pixels = np.concatenate([np.asarray(sample)[::2, ::2].reshape(-1, 3) for sample in samples])
    colours, counts = np.unique(pixels @ np.array([1 << 16, 1 << 8, 1]), return_counts=True)
    # Small bright things get a wide spread of colours, and the mat gets fine shades, or it would show bands.
    spread = _quantized(colours, np.sqrt(counts), UNCHANGED - FINE_SHADES, Image.Quantize.MAXCOVERAGE)
    shades = _quantized(colours, np.minimum(counts, FLAT_AREA) / 4, FINE_SHADES, Image.Quantize.MEDIANCUT)
    palette = Image.new("P", (1, 1))
    palette.putpalette(spread + shades)
    return palette


def _quantized(colours: np.ndarray, weights: np.ndarray, count: int, method: Image.Quantize) -> list[int]:
    weighted = np.repeat(colours, np.ceil(weights).astype(int))
    strip = np.stack([weighted >> 16, weighted >> 8, weighted], axis=-1).astype(np.uint8)
    return Image.fromarray(strip[np.newaxis]).quantize(count, method, kmeans=2).getpalette() or []


def write_gif(path: Path, frames: Iterable[Image.Image], palette: Image.Image, milliseconds: int) -> None:
    previous = None
    with path.open("wb") as file:
        for frame in frames:
            indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
            current = np.asarray(indexed)
            if previous is None:
                file.writelines(_header(indexed))
            changed = current != previous
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch = Image.fromarray(np.where(changed, current, np.uint8(UNCHANGED))).crop(box)
            chunks = GifImagePlugin.getdata(
                patch, box[:2], duration=milliseconds, transparency=UNCHANGED, disposal=LEAVE_IN_PLACE
            )
            file.writelines(chunks)
            chunks.clear()  # Pillow keeps the list in a class, which lingers until a full garbage collection
            previous = current
        file.write(b";")


def _header(first: Image.Image) -> list[bytes]:
    padded = first.copy()
    padded.putpalette(bytes(first.getpalette() or []).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(padded, info={"loop": 0, "optimize": False})[0]
