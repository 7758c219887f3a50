"""The kernels as one WebAssembly module, from the LLVM code that numba makes of their source.

This runs as a process of its own, since numba must start with its optimiser off and no cache.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from scripts.build_app.tools import ROOT, run, tool

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext,+simd128"
_AS_SIDE_MODULE = ("-shared", "--experimental-pic", "--export-dynamic", "--no-check-features")
_FOR_NO_MACHINE = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "0"}
_MODULES = ("feudbot.engine", "feudbot.vision.browser")


def build_kernels() -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | _FOR_NO_MACHINE | {"FEUDBOT_CACHE": str(folder / "cache")}
        run([sys.executable, "-m", __name__, folder], cwd=ROOT, env=environment)
        objects = sorted(folder.glob("*.o"))
        run([tool("wasm-ld"), *_AS_SIDE_MODULE, *objects, "-o", folder / "linked"])
        return (folder / "linked").read_bytes()


def _write_objects(folder: Path) -> None:
    from llvmlite import binding as llvm

    from feudbot.engine import llvm_code

    for module in _MODULES:
        import_module(module)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine("generic", _FEATURES, 3, "pic", "default")
    for export, symbol, code in llvm_code():
        module = _with_entry(llvm, code, symbol, export)
        module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization = tuning.slp_vectorization = True
        builder = llvm.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(module, builder)
        (folder / f"{export}.o").write_bytes(machine.emit_object(module))


def _with_entry(llvm: Any, code: str, symbol: str, export: str) -> Any:
    """The module with one public function, which takes its arguments as `engine/wasm.py` says."""
    _, _, *kinds = (
        str(each.type) for each in llvm.parse_assembly(code).get_function(symbol).arguments
    )
    lines = [f"define void @{export}(ptr %slots) {{", "%exception = alloca [2 x i64]"]
    for at, kind in enumerate(kinds, 1):  # the low bytes come first, so a narrow load will do
        lines.append(f"%at{at} = getelementptr i64, ptr %slots, i32 {at}")
        lines.append(f"%slot{at} = load {kind}, ptr %at{at}")
    arguments = "".join(f", {kind} %slot{at}" for at, kind in enumerate(kinds, 1))
    lines += ["store i64 0, ptr %slots"]
    lines += [f'call i32 @"{symbol}"(ptr %slots, ptr %exception{arguments})', "ret void", "}"]
    module = llvm.parse_assembly("\n".join([code, *lines]))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != export:
            value.linkage = "internal"
    return module


if __name__ == "__main__":
    _write_objects(Path(sys.argv[1]))
