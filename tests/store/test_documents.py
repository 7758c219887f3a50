"""Documents in the store: owners, merging, and what cannot be read."""

import pytest

from feudbot.service import storage
from feudbot.store import Document, UnreadableError, require
from tests.stored import BO, IDA, rows, spoil


class Path(Document, frozen=True, kw_only=True):
    """Steps taken so far. Two that begin alike are one."""

    KIND = "practice_game"

    steps: str

    def check(self):
        require(self.steps.islower())
        if self.steps == "bug":
            raise TypeError

    def merged(self, theirs):
        if self.steps.startswith(theirs.steps):
            return self
        return Path(id=self.id, steps=theirs.steps) if theirs.steps.startswith(self.steps) else None


def merge(owner, *documents):
    with storage.writing() as store:
        return [store.of(owner).merge(document)[0].id for document in documents], store.warnings


def kept(owner):
    with storage.reading() as store:
        return store.of(owner).listed(Path)[0]


def get(id, owner=IDA):
    with storage.reading() as store:
        return store.of(owner).get(Path, id)


def test_an_owner_reaches_only_their_own_documents():
    merge(IDA, mine := Path(id="1", steps="a"))
    assert (get("1"), get("1", BO), kept(BO)) == (mine, None, [])
    with storage.writing() as store:
        store.of(BO).delete(Path, "1")
        assert store.owners() == ["terminal", IDA]


def test_copies_that_have_parted_both_stay_however_often_they_go_to_and_fro():
    merge(IDA, Path(id="1", steps="ab"), Path(id="10", steps="ac"))
    merge(BO, Path(id="1", steps="ac"))
    for _ in range(3):
        merge(BO, *kept(IDA))
        merge(IDA, *kept(BO))
    assert merge(IDA, Path(id="1", steps="acd"))[0] == ["1~2"]
    assert [(p.id, p.steps) for p in kept(IDA)] == [("1", "ab"), ("10", "ac"), ("1~2", "acd")]


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"\xff", b"[]", b'{"format": 0}', b'{"format": 1, "id": "1", "steps": 3}'),
        b'{"format": 1, "id": "1", "steps": "NO"}',
        b'{"format": 1, "id": "2", "steps": "a"}',
        b'{"format": 1, "id": "1", "steps": "\xff"}',
        b'{"a": ' + b"[" * 10**5,
    ],
    ids=lambda body: body[:45],
)
def test_a_damaged_document_is_named_and_makes_room_without_being_lost(body):
    spoil(Path, "1", body, IDA)
    with pytest.raises(UnreadableError) as raised:
        get("1")
    assert raised.value.message.params["fault"].code == "file_damaged"
    _, [warning] = merge(IDA, good := Path(id="1", steps="a"))
    assert (warning.code, get("1"), body in rows().values()) == ("document_replaced", good, True)


def test_a_document_from_a_later_feudbot_is_never_replaced():
    spoil(Path, "1", b'{"format": 2}', IDA)
    before = rows()
    with pytest.raises(UnreadableError) as raised:
        merge(IDA, Path(id="2", steps="a"), Path(id="1", steps="a"))
    assert (raised.value.is_later, rows()) == (True, before)


def test_a_fault_in_our_own_code_does_not_pass_for_damage():
    merge(IDA, Path(id="1", steps="bug"))
    before = rows()
    with pytest.raises(TypeError):
        merge(IDA, Path(id="1", steps="a"))
    assert rows() == before
