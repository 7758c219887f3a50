"""What the phone app keeps between its starts makes them quicker, and changes no answer."""

from feudbot import Lexicon, Position, advise
from scripts.app_driver import call, wait_until
from tests.web.examples import POSITION

WITH_ENTRIES = """async (change) => {
  const { name } = (await indexedDB.databases()).find((each) => each.name.includes("cache"));
  const helpers = new URL("../shared/indexed-db.js", location);
  const { committed, done, openDatabase } = await import(helpers);
  const database = await openDatabase(name, "entries");
  const entries = await done(database.transaction("entries").objectStore("entries").getAll());
  for (const entry of entries) {
    if (change === "release") entry.release = "another";
    if (change === "layout" && entry.details) entry.details.layout = "another";
    if (change === "bit") {
      const bytes = new Uint8Array(await entry.blob.arrayBuffer());
      bytes[bytes.length >> 1] ^= 1;
      entry.blob = new Blob([bytes]);
    }
  }
  const transaction = database.transaction("entries", "readwrite");
  if (change) for (const each of entries) transaction.objectStore("entries").put(each, each.name);
  await committed(transaction);
  database.close();
  return Object.fromEntries(entries.map(({ name, time }) => [name, time]));
}"""


def entries(page, change=None):
    """When each entry was written, once the worker has done its chores."""
    wait_until(page, "worker", "resting")
    return page.workers[0].evaluate(WITH_ENTRIES, change)


def best_words(page, count=5):
    found = call(page, "/api/best", POSITION, strategy="greedy", n=count)["candidates"]
    return [candidate["word"] for candidate in found]


def native_words(lexicon, count=5):
    found = advise(Position.from_dict(POSITION), lexicon, "greedy", n=count).candidates
    return [candidate.move.word for candidate in found]


def test_a_later_start_builds_nothing_and_keeps_no_ban_or_earlier_list(offline):
    danish = Lexicon.load("da")
    usual = native_words(danish)
    call(offline, "/api/words/da/ban", {"words": usual[:1]})
    assert best_words(offline) == native_words(danish.changed(ban=usual[:1])) != usual
    call(offline, "/api/words/da/undo", {"words": usual[:1]})
    call(offline, "/api/best", POSITION, strategy="neural")  # which needs the everyday words too
    before = entries(offline)
    assert {name.split()[0] for name in before} >= {"snapshot", "table", "index"}
    draw = "python.runPython('import random; random.random()')"
    drawn = offline.workers[0].evaluate(draw)

    offline.reload()
    assert best_words(offline) == usual
    assert entries(offline) == before
    assert offline.workers[0].evaluate(draw) != drawn
    undefined = "Object.values(python._module.GOT).filter(({ value }) => value === -1).length"
    assert offline.workers[0].evaluate(undefined) == 0

    # Long enough for its index to be kept too.
    words = [word for word in danish if len(word) < 8 and word != usual[0]]
    assert "refused" not in call(offline, "/api/words/da/import", "\n".join(words).encode())
    offline.reload()
    assert best_words(offline) == native_words(Lexicon.from_words(words, "da")) != usual


def test_what_is_damaged_or_of_another_release_is_built_again(offline):
    usual = native_words(Lexicon.load("da"))
    assert best_words(offline) == usual
    for change, rebuilt in ("bit", "snapshot index"), ("layout", "snapshot"), ("release", "index"):
        before = entries(offline, change)
        offline.reload()
        assert best_words(offline) == usual
        written = {name.split()[0] for name, _ in entries(offline).items() - before.items()}
        assert written >= set(rebuilt.split()), change
