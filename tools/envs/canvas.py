"""Drawing in a game's own units, for `rgb_array` rendering."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from touchline.protocol.records import Array

GRASS, CHALK, INK = "#2f7d43", "#e8f3ea", "#10151a"
TEAMS = ("#ffd23f", "#4aa8ff")
_OVERSAMPLING = 2  # Pillow does not smooth edges, so pictures are drawn this much larger and then reduced.

Point = tuple[float, float]


class Canvas:
    def __init__(self, corner: Point, far_corner: Point, height: int = 480) -> None:
        """Start a picture of the rectangle between two corners.

        Its width is a multiple of 16, as video encoders like.
        """
        self._scale = _OVERSAMPLING * height / (far_corner[1] - corner[1])
        width = 16 * round((far_corner[0] - corner[0]) * self._scale / _OVERSAMPLING / 16)
        self._corner = corner
        self._image = Image.new("RGB", (_OVERSAMPLING * width, _OVERSAMPLING * height), GRASS)
        self._pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(11 * _OVERSAMPLING)

    def line(self, start: Point, end: Point, colour: str = CHALK) -> None:
        self._pen.line([self._pixel(start), self._pixel(end)], colour, _OVERSAMPLING)

    def box(self, corner: Point, far_corner: Point) -> None:
        (x0, x1), (y0, y1) = map(sorted, zip(self._pixel(corner), self._pixel(far_corner), strict=True))
        self._pen.rectangle((x0, y0, x1, y1), None, CHALK, _OVERSAMPLING)

    def circle(self, centre: Point, radius: float, fill: str | None = None, outline: str = CHALK) -> None:
        (x, y), size = self._pixel(centre), radius * self._scale
        self._pen.ellipse((x - size, y - size, x + size, y + size), fill, outline, _OVERSAMPLING)

    def text(self, centre: Point, words: str, colour: str = CHALK) -> None:
        self._pen.text(self._pixel(centre), words, colour, self._font, anchor="mm")

    def pixels(self) -> Array:
        return np.array(self._image.reduce(_OVERSAMPLING))

    def _pixel(self, point: Point) -> Point:
        return (point[0] - self._corner[0]) * self._scale, (point[1] - self._corner[1]) * self._scale
