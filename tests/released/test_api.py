"""Every release's recorded requests still get the answers that it gave."""

import json
import re

import pytest

from scripts.record_release.promises import breaches, promise
from scripts.record_release.stage import RECORDINGS, Client, media_type, serving

RELEASES = {
    file.stem.removeprefix("api-"): json.loads(file.read_text(encoding="utf-8"))
    for file in sorted(RECORDINGS.glob("api-*.json"))
}
SCENES = [(commit, scene) for commit in RELEASES for scene in RELEASES[commit]["scenes"]]


def as_recorded(answer):
    seen = {"status": answer.status_code, "type": media_type(answer)}
    if seen["type"] == "image/png":
        assert answer.content.startswith(b"\x89PNG")
    body = {"json": answer.json()} if seen["type"] == "application/json" else {}
    return seen | {"headers": dict(answer.headers)} | body


@pytest.mark.parametrize(("commit", "name"), SCENES)
def test_the_answers_keep_their_promises(commit, name, home):
    scene, broken = RELEASES[commit]["scenes"][name], []
    with serving(home, RELEASES[commit], scene["token"]) as address:
        client = Client(address, home)
        for exchange in scene["exchanges"]:
            request = exchange["request"]
            if found := list(breaches(exchange["answer"], as_recorded(client.send(request)))):
                broken += [f"{json.dumps(request, ensure_ascii=False):.300}"]
                broken += [f"    {breach}" for breach in found]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("commit", RELEASES)
def test_each_route_has_an_answer_and_a_refusal(commit):
    scenes = RELEASES[commit]["scenes"].values()
    exchanges = [exchange for scene in scenes for exchange in scene["exchanges"]]
    for route in RELEASES[commit]["routes"]:
        pattern = re.sub(r"\{\w+\}", r"\\w+", route) + r"(\?.*)?"
        classes = {
            exchange["answer"]["status"] // 100
            for exchange in exchanges
            if re.fullmatch(pattern, "{method} {url}".format(**exchange["request"]))
        }
        assert classes >= {2, 4}, route


ANSWER = {"score": 3, "share": 0.5, "words": ["HUS"], "moves": [{"at": "H8", "sure": True}]}


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        ({"new": 1}, True),
        ({"moves": [{"at": None, "sure": False, "new": 1}] * 2}, True),
        ({"score": 4}, False),
        ({"score": 3.0}, False),
        ({"score": None}, False),
        ({"share": "0.5"}, False),
        ({"words": ["HUS", "HUSE"]}, False),
        ({"moves": [{"at": "H8"}]}, False),
        ({"moves": [{"at": "H8", "sure": 1}]}, False),
        ({"moves": {}}, False),
    ],
    ids=str,
)
def test_only_new_keys_and_loose_values_may_differ(change, is_kept):
    assert (not list(breaches(promise(ANSWER, ["moves"]), ANSWER | change))) == is_kept
