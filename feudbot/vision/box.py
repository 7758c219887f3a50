"""A picture is an array by row, column and (unless grey) red, green, blue. A box is a part."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]


class Box(NamedTuple):
    """A box is a rectangle in the picture. Pixel number n reaches from n to n + 1."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def within(self, picture: Array) -> "Box":
        height, width = picture.shape[:2]
        left, top = max(self.left, 0), max(self.top, 0)
        return Box(left, top, min(self.right, width), min(self.bottom, height))
