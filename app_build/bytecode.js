/** `node bytecode.js PYODIDE FOLDER` turns each .py under FOLDER into a .pyc, with Pyodide's own Python. */
import { pathToFileURL } from "node:url";

const [pyodide, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const python = await loadPyodide();
python.FS.mkdir("/sources");
python.FS.mount(python.FS.filesystems.NODEFS, { root }, "/sources");
python.runPython(`
import os, pathlib, py_compile

os.chdir("/sources")
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for source in list(pathlib.Path().rglob("*.py")):
    py_compile.compile(str(source), f"{source}c", doraise=True, optimize=0, invalidation_mode=unchecked)
    source.unlink()
`);
