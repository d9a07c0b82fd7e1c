// node compile.mjs FOLDER ZIP...
//
// FOLDER has Pyodide's files and the zip files. In each of those, bytecode takes the source's place.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // a fifth smaller

for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/source.zip", readFileSync(join(folder, archive)));
  pyodide.runPython(`
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from zipfile import ZipFile

with ZipFile("/tmp/source.zip") as source, ZipFile("/tmp/compiled.zip", "w") as compiled:
    for name in source.namelist():
        content = source.read(name)
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            name, content = name + "c", MAGIC_NUMBER + bytes(12) + dumps(code)
        compiled.writestr(name, content)
`);
  writeFileSync(join(folder, archive), pyodide.FS.readFile("/tmp/compiled.zip"));
}
