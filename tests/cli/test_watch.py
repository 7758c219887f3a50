import json
import shutil
from threading import Timer

from PIL import Image

from feudbot.vision.headers import is_own_picture
from tests.cli.running import SCREENSHOT, label, refusal, start


def test_a_new_screenshot_is_advised_on_as_it_arrives(tmp_path):
    shutil.copy(SCREENSHOT, tmp_path / "old.png")
    options = ("--json", "--strategy", "greedy", "--image", tmp_path / "advice.png")
    with start("watch", tmp_path, *options) as process:
        (deadline := Timer(300, process.kill)).start()
        try:
            assert any(line.startswith(b"Watching") for line in process.stderr)
            Image.new("RGB", (500, 900), "blue").save(tmp_path / "holiday.png")
            rows = []
            for name in ("first.png", "second.png"):
                shutil.copy(SCREENSHOT, tmp_path / name)
                rows.append(json.loads(process.stdout.readline()))
        finally:
            deadline.cancel()
            process.kill()
    assert [row["file"] for row in rows] == [str(tmp_path / n) for n in ("first.png", "second.png")]
    assert rows[0]["position"]["board"] == label().to_dict()["board"]
    assert rows[0]["candidates"][0]["score"] > 0
    assert is_own_picture((tmp_path / "advice.png").read_bytes())


def test_it_needs_a_folder(tmp_path):
    assert "no folder" in refusal("watch", tmp_path / "missing")
    assert "no folder" in refusal("watch", SCREENSHOT)
