"""Packs Pyodide, NumPy and Plotly into the archives that a page downloads to run Python.

The archives are compressed here, so the download has the same size on every host. They end in
.bin so that no server adds a Content-Encoding. The archive "extras" downloads only when code
imports one of its modules.
"""

import hashlib
import io
import json
import lzma
import re
import subprocess
import sys
import tempfile
import zipfile
from compression import zstd
from pathlib import Path

WEB_DIRECTORY = Path(__file__).parents[1]
PYODIDE_DIRECTORY = WEB_DIRECTORY / "node_modules/pyodide"
OUTPUT_DIRECTORY = WEB_DIRECTORY.parent / "bundles/python"
CONSTRAINTS_FILE = WEB_DIRECTORY.parents[2] / "constraints.txt"
DISTRIBUTIONS_BY_ARCHIVE = {"numpy": ["numpy"], "extras": ["plotly", "narwhals", "packaging"]}
#: The larger parts of the standard library that starting Python and drawing do not import.
EXTRA_STDLIB_PATH = re.compile(
    r"""(_py(datetime|decimal|io|long|repl) | argparse | [bp]db | configparser | dbm
    | doctest | email | (ftp|imap|pop|smtp|plist|toml)lib | http | mailbox | modulefinder
    | multiprocessing | optparse | pickletools | profile | pstats | pydoc | socketserver | sqlite3
    | tarfile | trace | unittest | wave | wsgiref | xml | xmlrpc | zoneinfo)[./]""",
    re.VERBOSE,
)
UNUSED_PATH = re.compile(
    r"""/tests/ | _tests\.cpython | \.(pyi|pxd|h|c|a|js|md|ini|pc)$ | \.data/ | /RECORD$
    | ^numpy/(f2py|_pyinstaller|random/_examples)/
    | ^plotly/(express|figure_factory|labextension|matplotlylib|package_data/datasets)/
    | ^plotly/graph_objs/_figurewidget
    | ^narwhals/_(arrow|dask|duckdb|ibis|spark_like)/""",
    re.VERBOSE,
)
LICENCE_PATH = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)")
DOCSTRING = re.compile(rb'""".*?"""', re.DOTALL)
MAX_DOCSTRING_LENGTH = 200
DEFAULT_TEMPLATE = "plotly/package_data/templates/plotly.json"


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write_zip(files: dict[str, bytes]) -> bytes:
    """A reproducible, uncompressed zip file, which compresses better as a whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def read_requirements() -> list[str]:
    """The page gets the versions that the build is pinned to."""
    names = "|".join(name for group in DISTRIBUTIONS_BY_ARCHIVE.values() for name in group)
    return re.findall(rf"(?m)^(?:{names})==\S+", CONSTRAINTS_FILE.read_text("utf-8"))


def download_wheels(requirements: list[str], output_directory: Path) -> list[Path]:
    """Each requirement's wheel for Pyodide, from the index that pip is set to use."""
    lock = json.loads((PYODIDE_DIRECTORY / "pyodide-lock.json").read_bytes())["info"]
    command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--quiet"]
    command += ["--no-deps", "--only-binary=:all:", f"--dest={output_directory}"]
    command += [f"--platform=pyemscripten_{lock['abi_version']}_wasm32"]
    command += [f"--python-version={lock['python']}"]
    subprocess.run([*command, *requirements], check=True)
    return list(output_directory.glob("*.whl"))


def trim_files(files: dict[str, bytes]) -> dict[str, bytes]:
    """Drop tests, stubs and build tools, and the 17 MB of docstrings in Plotly's classes."""

    def shorten(docstring: re.Match[bytes]) -> bytes:
        return b'""' if len(docstring[0]) > MAX_DOCSTRING_LENGTH else docstring[0]

    if DEFAULT_TEMPLATE in files:
        # The theme replaces it, and validating it would slow every go.Figure().
        files = files | {DEFAULT_TEMPLATE: b"{}"}
    return {
        name: DOCSTRING.sub(shorten, content) if name.startswith("plotly/graph_objs/") else content
        for name, content in files.items()
        if not (UNUSED_PATH.search(name) or LICENCE_PATH.search(name))
    }


def collect_licences(wheels: dict[str, dict[str, bytes]]) -> bytes:
    return b"\n\n".join(
        name.encode() + b"\n\n" + content.strip()
        for distribution in sorted(wheels)
        for name, content in sorted(wheels[distribution].items())
        if LICENCE_PATH.search(name)
    )


def build_archives(wheels: dict[str, dict[str, bytes]]) -> dict[str, bytes]:
    packages = {
        name: trim_files({path: data for each in group for path, data in wheels[each].items()})
        for name, group in DISTRIBUTIONS_BY_ARCHIVE.items()
    }
    stdlib = read_zip(PYODIDE_DIRECTORY / "python_stdlib.zip")
    packages["extras"] |= {p: stdlib.pop(p) for p in list(stdlib) if EXTRA_STDLIB_PATH.match(p)}
    names = sorted({re.split(r"\W", path)[0] for path in packages["extras"]})
    stdlib["_extra_modules.py"] = f"NAMES = {names}\n".encode()
    # The worker decompresses what starts Python; Python decompresses the rest.
    archives = {
        name: lzma.compress(content, check=lzma.CHECK_CRC32)
        for name, content in {
            "wasm": (PYODIDE_DIRECTORY / "pyodide.asm.wasm").read_bytes(),
            "emscripten": (PYODIDE_DIRECTORY / "pyodide.asm.mjs").read_bytes(),
            "stdlib": write_zip(stdlib),
        }.items()
    }
    return archives | {name: zstd.compress(write_zip(each), 17) for name, each in packages.items()}


def main() -> None:
    requirements = read_requirements()
    inputs = [Path(__file__).read_bytes(), (PYODIDE_DIRECTORY / "package.json").read_bytes()]
    version = hashlib.sha256(repr([inputs, requirements]).encode()).hexdigest()[:12]
    version_file = OUTPUT_DIRECTORY / "version.txt"
    if version_file.exists() and version_file.read_text("utf-8") == version:
        return
    with tempfile.TemporaryDirectory() as directory:
        paths = download_wheels(requirements, Path(directory))
        wheels = {path.name.split("-")[0]: read_zip(path) for path in paths}
    outputs = {f"{name}.bin": content for name, content in build_archives(wheels).items()}
    outputs |= {"licences.txt": collect_licences(wheels), version_file.name: version.encode()}
    OUTPUT_DIRECTORY.mkdir(parents=True, exist_ok=True)
    # Built sites hold hard links to the old files.
    for file in OUTPUT_DIRECTORY.glob("*.bin"):
        file.unlink()
    for name, content in outputs.items():
        (OUTPUT_DIRECTORY / name).write_bytes(content)


if __name__ == "__main__":
    main()
