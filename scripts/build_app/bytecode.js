// node bytecode.js PYODIDE FOLDER replaces each .py in the folder with a .pyc for that Pyodide.

const [pyodide, folder] = /** @type {any} */ (globalThis).process.argv.slice(2);
const { loadPyodide } = await import(pyodide);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.FS.mkdir("/files");
python.FS.mount(python.FS.filesystems.NODEFS, { root: folder }, "/files");
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/files").rglob("*.py")):
    name, mode = str(source.relative_to("/files")), PycInvalidationMode.UNCHECKED_HASH
    level = 0 if name.startswith("feudbot/") else 2  # the libraries' docstrings would fill memory
    compile(source, source.with_suffix(".pyc"), name, True, level, mode)
    source.unlink()
`);

export {};
