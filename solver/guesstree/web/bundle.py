"""Pack the solver for the browser: Pyodide, numpy and guesstree, without what is never loaded."""

import ast
import hashlib
import io
import json
import re
import shutil
import subprocess
import sysconfig
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from guesstree.errors import GuesstreeError, Note
from guesstree.files import ARTIFACTS, write_bytes
from guesstree.kernels import wasm
from guesstree.lists.builtin import lengths_of
from guesstree.web.runtime import NUMPY, PYODIDE, Runtime, cache_folder

Files = Mapping[str, bytes]

_PACKAGE = Path(__file__).parents[1]
_COMPILER = Path(__file__).with_name("compile.mjs")

_UNUSED_IN_PYTHON = re.compile(
    r"""(_aix_support|_android_support|_ios_support|_markupbase|_osx_support|_pydatetime|_pydecimal
    |_pyio|_pyrepl|_strptime|argparse|bdb|calendar|cmd|code|compileall|configparser|cProfile|csv|dbm
    |difflib|doctest|email|filecmp|fileinput|ftplib|getopt|getpass|gettext|gzip|html|http|imaplib
    |mailbox|mimetypes|modulefinder|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib
    |profile|pstats|pty|pyclbr|pydoc|quopri|runpy|shelve|smtplib|socketserver|sqlite3|stringprep
    |symtable|tabnanny|tarfile|timeit|tomllib|trace|tracemalloc|unittest|uuid|wave
    |webbrowser|wsgiref|xml|xmlrpc|zipapp|zoneinfo)[./]
    |(_sysconfigdata_[\w-]*|ipaddress|pkgutil|py_compile|rlcompleter|sched|urllib)[./]
    |asyncio/(__main__|proactor_events|tools|windows_)|concurrent/(interp|futures/(interp|process))
    |ctypes/(_aix|macholib|util|wintypes)|importlib/(metadata|resources)|logging/(config|handlers)
    |pyodide/(_nodesock|console|http)|importlib/_bootstrap|zipimport
    |encodings/(?!__init__|aliases|ascii|cp437|latin_1|utf_|unicode_escape|raw_unicode)""",
    re.VERBOSE,
)
_UNUSED_IN_NUMPY = re.compile(
    r"/(tests|_pyinstaller|char|core|ctypeslib|distutils|f2py|fft|polynomial|random|testing)/"
    r"|_tests\.|lapack_lite|_umath_linalg|_simd\.|conftest"
    r"|/(_add_docstring|_pep440|_?user_array|defchararray|matlib|mrecords|recfunctions|testutils)"
)
#: numpy imports these large modules, which guesstree never uses. Empty ones take their places.
_EMPTIED = ("linalg/_umath_linalg.py", "_core/_add_newdocs.py", "_core/_add_newdocs_scalars.py")
#: Modules that are imported only where guesstree runs natively.
_NATIVE = re.compile(r"guesstree\.(api|oracle|building|cli|kernels\.(?!browser|state))")
_UNUSED_ARTIFACTS = re.compile(r"(build|proofs|scowl|trees)/|.*NOTICE|.*/\.")


def engine_files(runtime: Runtime, note: Note) -> dict[str, bytes]:
    """Return the files that `static/python.js` loads, in the order in which it needs them."""
    pyodide = _pyodide_files(runtime)
    python = _unzipped(pyodide["python_stdlib.zip"])
    numpy = _unzipped(runtime.numpy)
    sources = {
        "python.zip": {n: file for n, file in python.items() if not _UNUSED_IN_PYTHON.match(n)},
        "numpy.zip": {
            name: file
            for name, file in numpy.items()
            if name.endswith((".py", ".so")) and not _UNUSED_IN_NUMPY.search(name)
        }
        | {f"numpy/{name}": b"" for name in _EMPTIED},
        "guesstree.zip": _own_files(),
    }
    archives = _compiled({name: _zipped(files) for name, files in sources.items()}, pyodide, note)
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return {
        "loader.js": pyodide["pyodide.mjs"],
        "glue.js": pyodide["pyodide.asm.mjs"],
        "lock.json": json.dumps(lock).encode(),
        "interpreter.wasm": pyodide["pyodide.asm.wasm"],
        "python.zip": archives["python.zip"],
        "kernels.wasm": wasm.module(),
        "numpy.zip": archives["numpy.zip"],
        "guesstree.zip": archives["guesstree.zip"],
    }


def artifacts() -> dict[str, bytes]:
    """Return the package's data files but for its trees, by their paths among the artifacts."""
    levels = [f"scowl/words-{length}.txt" for length in lengths_of("likely")]
    names = (path.relative_to(ARTIFACTS).as_posix() for path in ARTIFACTS.glob("*/*"))
    wanted = sorted([*levels, *(name for name in names if not _UNUSED_ARTIFACTS.match(name))])
    return {name: (ARTIFACTS / name).read_bytes() for name in wanted}


def notices(runtime: Runtime | None) -> str:
    """Return the notices of all that a site ships."""
    own = (path for path in distribution("guesstree").files or () if path.name == "LICENSE")
    parts = [("guesstree", path.read_text("utf-8")) for path in own]
    parts.append(("SCOWL", (ARTIFACTS / "lists" / "SCOWL-NOTICE.txt").read_text("utf-8")))
    if runtime:
        parts.append(("Fonts", (ARTIFACTS / "shapes" / "FONTS-NOTICE.txt").read_text("utf-8")))
        parts.append((PYODIDE.title, _COMPILER.with_name("pyodide-notice.txt").read_text("utf-8")))
        with suppress(OSError):  # nearly every Python has it, and Pyodide's has not
            terms = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8")
            parts.append(("Python", terms))
        for name, text in _unzipped(runtime.numpy).items():
            if ".dist-info/licenses/" in name:
                parts.append((f"{NUMPY.title}: {name.partition('/licenses/')[2]}", text.decode()))
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in parts)


def _own_files() -> dict[str, bytes]:
    """Return each module that `in_browser.py` could come to import, if only within a function."""
    files = {"guesstree/artifacts/.keep": b""}  # by this folder, `files.py` knows where to look
    wanted = ["guesstree.web.in_browser"]
    while wanted:
        module = wanted.pop()
        if not module.startswith("guesstree") or _NATIVE.match(module):
            continue
        wanted.append(module.rpartition(".")[0])
        for name in (module.replace(".", "/") + end for end in (".py", "/__init__.py")):
            if name not in files and (path := _PACKAGE.parent / name).is_file():
                files[name] = path.read_bytes()
                wanted += _imports_in(files[name])
    return dict(sorted(files.items()))


def _imports_in(source: bytes) -> Iterator[str]:
    """Yield the full name of all that a module imports. Some are names within a module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + each.name for each in node.names)


def _compiled(archives: Files, pyodide: Files, note: Note) -> dict[str, bytes]:
    """Return the archives with bytecode in place of source, which spares each visitor a compile.

    Only Pyodide's own Python can write its bytecode, so this runs it under Node. That takes a
    while, and so each result is kept.
    """

    def kept_as(name: str) -> Path:
        digest = hashlib.sha256(archives[name] + _COMPILER.read_bytes()).hexdigest()
        return cache_folder() / f"{digest[:16]}-{name}"

    compiled = {name: kept_as(name).read_bytes() for name in archives if kept_as(name).is_file()}
    if not (wanted := [name for name in archives if name not in compiled]):
        return compiled
    note("compiling Python's files for the browser, which takes some seconds, once.")
    with TemporaryDirectory() as scratch:
        for name, content in {**pyodide, **archives}.items():
            Path(scratch, name).write_bytes(content)
        try:
            command = [shutil.which("node") or "node", str(_COMPILER), scratch, *wanted]
            subprocess.run(command, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            note("that needs Node 20 or later. Without it, the site's solver starts more slowly.")
            return dict(archives)
        for name in wanted:
            compiled[name] = _zipped(_unzipped(Path(scratch, name).read_bytes()))
            with suppress(GuesstreeError, OSError):
                for outdated in cache_folder().glob(f"*-{name}"):
                    outdated.unlink()
                write_bytes(kept_as(name), compiled[name])
    return compiled


def _pyodide_files(runtime: Runtime) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(runtime.pyodide)) as package:
        files = ((Path(member.name).name, package.extractfile(member)) for member in package)
        return {name: file.read() for name, file in files if file}


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {
            each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()
        }


def _zipped(files: Files) -> bytes:
    """Return an uncompressed zip file with no dates, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()
