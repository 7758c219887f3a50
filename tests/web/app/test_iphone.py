"""The app in Safari 18, whose wasm-gc crashes. Chromium stands in, and wabt judges the modules."""

import base64
import hashlib
import subprocess
from functools import cache

import pytest

from feudbot import Lexicon, advise, read_screenshot
from scripts.app_driver import call
from scripts.build_app import archives, parts
from scripts.build_app.tools import tool
from scripts.static_host import hosted
from tests.web.app.releases import with_changed_page
from tests.web.examples import FIXTURES

WABT = "wabt", "1.0.39", "a10d4f4b15b91de8ab2ccb4700ef12185736f0bc96ee809e53ab17f7ea743fd2"
REAL = FIXTURES.parents[1] / "shared" / "screenshots-whole" / "nl-ios-01.png"
SAFARI_18 = "Mozilla/5.0 ({}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 {}"
DEVICES = {
    "iPhone": ("iPhone; CPU iPhone OS 18_5 like Mac OS X", "Mobile/15E148 Safari/604.1"),
    "iPad": ("Macintosh; Intel Mac OS X 10_15_7", "Safari/605.1.15"),
}
# A module with one struct type, and one whose only use of wasm-gc is a `ref.test` in its code.
USES_GC = (
    "0061736d01000000 0103015f00",
    "0061736d01000000 0105016000017f 03020100 0a09010700d070fb14000b",
)
# It runs first in the worker, so it sees only what really reaches the browser.
SPY = b"""self.modules = [];
const note = async (source) => {
  const given = source instanceof Promise ? await source : source;
  if (given instanceof WebAssembly.Module) return null;
  return given instanceof Response ? given.clone().blob() : new Blob([given]);
};
const ways = Object.getOwnPropertyNames(WebAssembly);
for (const way of ways.filter((name) => /^(Module$|compile|instantiate|validate)/.test(name))) {
  const noting = (call) => (target, ...rest) => {
    modules.push(note((call === Reflect.apply ? rest[1] : rest[0])[0]));
    return call(target, ...rest);
  };
  const traps = { apply: noting(Reflect.apply), construct: noting(Reflect.construct) };
  WebAssembly[way] = new Proxy(WebAssembly[way], traps);
}"""
SEEN = """async () => (await Promise.all(modules)).filter(Boolean)
  .map((blob) => new FileReaderSync().readAsDataURL(blob).split(",")[1])"""


@pytest.fixture(scope="module")
def needs_more_than_safari_16(files, tmp_path_factory):
    """wabt's complaint about a module, if any. It allows wasm-gc only when it is told to."""
    folder = tmp_path_factory.mktemp("wabt")
    archives.to_folder(archives.from_tar(parts.npm_tarball(*WABT)), folder)
    validate = [tool("node"), folder / "package/bin/wasm-validate", "--enable-exceptions"]

    @cache
    def complaint(module):
        (path := folder / hashlib.sha256(module).hexdigest()).write_bytes(module)
        done = subprocess.run([*validate, path], capture_output=True, check=False)
        return done.returncode and (done.stderr or done.returncode)

    assert all(complaint(bytes.fromhex(module)) for module in USES_GC)
    return complaint


@pytest.fixture(scope="module")
def watched_app(files, tmp_path_factory):
    def with_spy(page):
        worker = b'import "./spy.js";\n' + page["static/app/worker.js"]
        return {"static/app/worker.js": worker, "static/app/spy.js": SPY}

    folder = tmp_path_factory.mktemp("watched")
    archives.to_folder(with_changed_page(files, with_spy), folder)
    with hosted(folder) as host:
        yield host.address


@pytest.mark.parametrize("device", DEVICES)
def test_safari_18_gets_the_move_and_no_wasm_gc(
    device, watched_app, needs_more_than_safari_16, files, opened, tmp_path
):
    picture = REAL if REAL.exists() else FIXTURES / "danish.png"
    agent = SAFARI_18.format(*DEVICES[device])
    with opened(tmp_path, user_agent=agent) as context:
        page = context.new_page()
        page.goto(watched_app)
        position = call(page, "/api/read", picture.read_bytes())["position"]
        found = call(page, "/api/best", position, strategy="reply")["candidates"][0]
        assert page.workers[0].evaluate("navigator.userAgent") == agent
        modules = set(map(base64.b64decode, page.workers[0].evaluate(SEEN)))
    assert next(files[name] for name in files if name.endswith(".asm.wasm")) in modules
    assert not [*filter(None, map(needs_more_than_safari_16, modules))]
    native = read_screenshot(picture).position
    wanted = advise(native, Lexicon.load(native.language), strategy="reply").candidates[0].move
    assert tuple(map(tuple, found["placements"])) == wanted.placements
