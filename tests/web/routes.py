"""A good request for every route, and a client that holds each answer to the server's schema.

All of it goes through HTTP, so it still holds when the server is rewritten.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import httpx
from jsonschema import Draft202012Validator

from tests.web.examples import SCREENSHOT, typed

LEFT_OUT = object()  # as a field's value
WORDS = b"rule\nrules\nyes\neasy\nstar\ntry\nmast\nmasts\ncat\ncats\nact\ntax\nat\nta\nhowl"
POSITION = typed("CEQTXA?", "en", "MAST", scores=[0, 6])
READINGS = {"readings": [{"file": "a.png", "position": POSITION}]}
CAT = [[6, 8, "C"], [8, 8, "T"]]
RULE = [[3, 3 + at, letter] for at, letter in enumerate("RULE")]
HOWL = [[0, 0, "H", 7], [0, 1, "O", 7], [0, 2, "w", 1], [0, 3, "L", 5]]
DEAL = {"date": "2027-03-14", "language": "en"}
SETTINGS = {"language": "en", "opponent": "beginner", "teacher": False, "flexible": True}
NEW_GAME = {"settings": SETTINGS, "position": POSITION, "seed": 3}
OWNER = {"owner": "0123456789abcdef"}
OWNED_GAME = OWNER | {"game": "fedcba9876543210"}
QUICK = {"strategy": "greedy", "n": 10, "k": 2}
FILE = json.dumps(POSITION).encode()


@dataclass
class Good:
    """`fields` are the JSON body, or else the query. `needs` names a method of `Api`."""

    fields: dict[str, Any] = field(default_factory=dict)
    file: bytes | None = None
    needs: str | None = None


GOOD = {
    "POST /api/read": Good(file=FILE),
    "POST /api/best": Good(QUICK, FILE),
    "POST /api/moves": Good({"sort": "length", "square": "I8", "word": "a", "limit": 3}, FILE),
    "POST /api/threats": Good(QUICK | {"square": "L8"}, FILE),
    "POST /api/recheck": Good({"position": POSITION}),
    "POST /api/typed": Good({"position": POSITION, "text": "cat"}),
    "POST /api/analyze": Good(READINGS, needs="few_words"),
    "POST /api/games": Good(READINGS),
    "GET /api/games": Good(OWNER, needs="a_filed_game"),
    "GET /api/games/one": Good(OWNER, needs="a_filed_game"),
    "GET /api/games/rows": Good(OWNER, needs="a_filed_game"),
    "GET /api/games/chance": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/add": Good(OWNER, FILE),
    "POST /api/games/start": Good(OWNER | {"language": "en"}),
    "POST /api/games/position": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/correct": Good(OWNER | {"correction": {"tiles": CAT}}, needs="a_filed_game"),
    "POST /api/games/sample": Good({"position": FILE.decode()}, SCREENSHOT),
    "POST /api/games/advised": Good(OWNER | {"move": "pass"}, needs="a_filed_game"),
    "POST /api/games/tried": Good(OWNER | {"move": "pass"}, needs="a_filed_game"),
    "POST /api/games/hinted": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/last-move": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/review": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/set": Good(OWNER | {"name": "Ida"}, needs="a_filed_game"),
    "POST /api/games/join": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/move": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/rack": Good(OWNER | {"turn": 1, "rack": "MASTERS"}, needs="my_opening"),
    "POST /api/games/delete": Good(OWNER, needs="a_filed_game"),
    "POST /api/games/undelete": Good(OWNER, needs="a_deleted_game"),
    "POST /api/train/today": Good(OWNER | {"language": "en"}),
    "POST /api/train/prepare": Good(OWNER, needs="a_filed_game"),
    "POST /api/train/preview": Good(OWNER | {"move": None}, needs="a_card"),
    "POST /api/train/answer": Good(OWNER | {"move": None}, needs="a_card"),
    "GET /api/train/cards": Good(OWNER, needs="a_filed_game"),
    "GET /api/progress": Good(OWNER),
    "POST /api/progress/prepare": Good(OWNER, needs="a_filed_game"),
    "GET /api/rules": Good(),
    "GET /api/words": Good(needs="a_ban"),
    "GET /api/words/en": Good(),
    "GET /api/words/en/check": Good({"word": "cats"}),
    "GET /api/words/en/find": Good({"pattern": "C*", "rack": "AT"}),
    "GET /api/words/en/short": Good({"length": 2}),
    "POST /api/words/en/ban": Good({"words": ["cat"]}),
    "POST /api/words/en/allow": Good({"words": ["qa"]}),
    "POST /api/words/en/undo": Good({"words": ["cat"]}, needs="a_ban"),
    "POST /api/words/en/use": Good({"dictionary": "standard"}),
    "POST /api/words/en/import": Good({"file": "mine.txt", "force": True}, WORDS),
    "POST /api/words/en/reset": Good(),
    "POST /api/words/da/fetch": Good(),
    "POST /api/words/da/dismiss": Good(),
    "POST /api/backup/save": Good({"kept": {}}),
    "POST /api/backup/restore": Good(needs="a_backup"),
    "POST /api/backup/take-in": Good({"kept": {}}),
    "POST /api/backup/recover": Good(),
    "POST /api/transfer/offer": Good(OWNER),
    "POST /api/transfer/accept": Good(needs="a_code"),
    "GET /api/backup/aside": Good(needs="a_list_set_aside"),
    "POST /api/backup/aside/use": Good(needs="a_list_set_aside"),
    "POST /api/backup/aside/delete": Good(needs="a_list_set_aside"),
    "GET /api/play": Good(needs="a_game"),
    "GET /api/play/options": Good(),
    "POST /api/play/new": Good(NEW_GAME),
    "POST /api/play/preview": Good({"placements": CAT}, needs="a_game"),
    "POST /api/play/turn": Good({"kind": "play", "placements": CAT}, needs="a_game"),
    "POST /api/play/reply": Good(needs="a_turn"),
    "POST /api/play/hint": Good(needs="a_game"),
    "POST /api/play/clock": Good({"seconds": 1.5}, needs="a_game"),
    "POST /api/play/allow": Good({"words": ["qa"]}, needs="a_game"),
    "POST /api/play/strike": Good(needs="a_reply"),
    "GET /api/play/square": Good({"at": "I8"}, needs="a_game"),
    "GET /api/play/analysis": Good({"player": 0}, needs="an_ended_game"),
    "GET /api/play/statistics": Good(),
    "DELETE /api/play/statistics": Good(),
    "GET /api/play/games": Good(OWNER, needs="an_owned_game"),
    "POST /api/play/games/rename": Good(OWNED_GAME | {"name": "Ida"}, needs="an_owned_game"),
    "POST /api/play/games/delete": Good(OWNED_GAME, needs="an_owned_game"),
    "GET /api/play/games/file": Good(OWNED_GAME, needs="an_owned_game"),
    "POST /api/play/games/open": Good(OWNER, needs="a_games_file"),
    "POST /api/puzzle/today": Good(DEAL),
    "POST /api/puzzle/three-plays": Good(DEAL, needs="few_words"),
    "POST /api/puzzle/three-plays/preview": Good(DEAL | {"placements": RULE}),
    "POST /api/puzzle/three-plays/play": Good(DEAL | {"placements": RULE}, needs="few_words"),
    "POST /api/puzzle/three-plays/hint": Good(DEAL, needs="few_words"),
    "GET /api/puzzle/three-plays/answers": Good(DEAL, needs="few_words"),
    "GET /api/puzzle/archive": Good(OWNER | {"puzzle": "free-grid"}, needs="a_grid"),
    "GET /api/puzzle/free-grid": Good(DEAL),
    "POST /api/puzzle/free-grid/keep": Good(DEAL | OWNER | {"grid": HOWL}),
    "POST /api/puzzle/free-grid/score": Good(DEAL | {"grid": HOWL}),
    "POST /api/puzzle/free-grid/check": Good(DEAL | {"grid": HOWL[::2]}),
    "POST /api/puzzle/free-grid/hand-in": Good(DEAL | {"grid": HOWL, "name": "Bo"}),
    "GET /api/puzzle/free-grid/standings": Good(DEAL),
    "GET /api/puzzle/free-grid/bot": Good(DEAL, needs="few_words"),
}


def template_of(path):
    return re.sub(r"^/api/words/\w+", "/api/words/{language}", path)


class Api:
    def __init__(self, client: httpx.Client, schema):
        self.client, self.schema = client, schema

    def send(self, route, **request):
        """The answer, which must fit the schema and have no key that the schema lacks."""
        method, path = route.split()
        answer = self.client.request(method, path, **request)
        described = self.schema["paths"][template_of(path)][method.lower()]["responses"]
        content = described["200" if answer.is_success else "4XX"]["content"]
        named = self.schema["components"]["schemas"].items()
        closed = {name: each | {"additionalProperties": False} for name, each in named}
        schema = content["application/json"]["schema"] | {"components": {"schemas": closed}}
        Draft202012Validator(schema).validate(answer.json())
        return answer

    def prepared(self, route):
        """Set up what the route needs, and give a function that sends its good request.

        That function's keywords replace fields of the request.
        """
        good = GOOD[route]
        found = (getattr(self, good.needs)() if good.needs else None) or Good()

        def ask(**changes):
            fields = found.fields | good.fields | changes
            fields = {name: value for name, value in fields.items() if value is not LEFT_OUT}
            file = good.file or found.file
            if route.startswith("POST") and not file:
                return self.send(route, json=fields)
            return self.send(route, params=fields, content=file)

        return ask

    def _done(self, route, **request):
        return self.send(route, **request).raise_for_status().json()

    def few_words(self):
        """So that searches are quick."""
        self._done("POST /api/words/en/import", params={"force": True}, content=WORDS)

    def a_filed_game(self, position=POSITION):
        self.few_words()
        entry = self._done("POST /api/games/add", params=OWNER, json=position)
        game, id = entry["game"], entry["id"]
        return Good({"game": game, "other": game, "id": id})

    def my_opening(self):
        return self.a_filed_game(POSITION | {"scores": POSITION["scores"][::-1]})

    def a_deleted_game(self):
        asked = OWNER | self.a_filed_game().fields
        return Good({"deleted": self._done("POST /api/games/delete", json=asked)["deleted"]})

    def a_card(self):
        today = self._done("POST /api/train/today", json=OWNER | {"language": "en"})
        return Good({"id": today["due"][0]["id"]})

    def a_ban(self):
        self._done("POST /api/words/en/ban", json={"words": ["cat"]})

    def a_backup(self):
        self.few_words()
        self.a_game()
        saved = self._done("POST /api/backup/save", json={"kept": {}})
        return Good(file=json.dumps(saved["content"]).encode())

    def a_list_set_aside(self):
        backup = self.a_backup().file
        self._done("POST /api/words/en/import", params={"force": True}, content=WORDS + b"\ndog")
        self._done("POST /api/backup/restore", content=backup)
        (thing,) = self._done("GET /api/backup/aside")["things"]
        return Good({"name": thing["name"]})

    def a_game(self):
        return Good({"stage": self._done("POST /api/play/new", json=NEW_GAME)["stage"]})

    def a_turn(self):
        turn = self.a_game().fields | {"kind": "play", "placements": CAT}
        return Good({"stage": self._done("POST /api/play/turn", json=turn)["stage"]})

    def a_reply(self):
        game = self._done("POST /api/play/reply", json=self.a_turn().fields)
        return Good({"stage": game["stage"], "word": game["strikable"][0]})

    def an_ended_game(self):
        self.few_words()
        stage = self._done("POST /api/play/reply", json=self.a_turn().fields)["stage"]
        self._done("POST /api/play/turn", json={"stage": stage, "kind": "resign"})

    def an_owned_game(self):
        self._done("POST /api/play/new", json=NEW_GAME | OWNED_GAME)

    def a_code(self):
        self.an_owned_game()
        code = self._done("POST /api/transfer/offer", json=OWNER)["code"]
        return Good({"owner": "1" * 16, "code": code})

    def a_grid(self):
        self.prepared("POST /api/puzzle/free-grid/keep")()

    def a_games_file(self):
        self.an_owned_game()
        saved = self._done("GET /api/play/games/file", params=OWNED_GAME)
        return Good(file=json.dumps(saved["content"]).encode())
