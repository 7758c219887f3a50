"""A misread screenshot with its corrected position, for the player to save and pass on."""

import io
import json
from base64 import b64encode
from dataclasses import replace
from typing import Annotated, TypedDict

from msgspec import Meta

from feudbot.games.filed import mark_of_file
from feudbot.games.portraits import png_address
from feudbot.rules import Position
from feudbot.rules.typed import parse_typed
from feudbot.service.advice import FileToRead
from feudbot.vision import pixels_of


class MisreadPicture(FileToRead):
    position: Annotated[str, Meta(max_length=10_000, description="As corrected, in JSON.")]
    pending: Annotated[int, Meta(ge=0, description="How many of its rack lie on the board.")] = 0


class SampleJson(TypedDict):
    """The blanked `picture` as a `data:` address, and a zip file's name and bytes in base64."""

    picture: str
    name: str
    zip: str


def sample(asked: MisreadPicture) -> SampleJson:
    """Blank all but the board and the rack, and pack that for `feudbot batch --labels`."""
    import zipfile

    from feudbot.vision.blanking import blanked  # OpenCV takes a while to import
    from feudbot.vision.png import png_of

    position = Position.from_dict(parse_typed(asked.position.encode()).fields)
    pixels, slots = blanked(pixels_of(asked.data))
    # The label says only what the picture still shows.
    rack = position.rack if len(position.rack) <= slots + asked.pending else ()
    label = replace(position, rack=rack, scores=None, passes=0).to_dict()
    png = png_of(pixels)
    name = f"feudbot-sample-{mark_of_file(png)[:8]}"
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        # A bare `ZipInfo` has no time of day.
        archive.writestr(zipfile.ZipInfo(f"{name}.png"), png)
        text = json.dumps(label, ensure_ascii=False, indent=1)
        archive.writestr(zipfile.ZipInfo(f"{name}.json"), text)
    zipped = b64encode(packed.getvalue()).decode()
    return {"picture": png_address(png), "name": f"{name}.zip", "zip": zipped}
