"""Writes into a site what its pages download to run Python."""

import hashlib
import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from compression import zstd
from functools import lru_cache
from html import unescape
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parents[1]
RUNTIME_DIRECTORY = PACKAGE_DIRECTORY / "bundles/python"
SITE_PATH = "assets/gaussnotes/python"
#: The directories of the package that Pyodide loads from, apart from its top level.
LIBRARY_DIRECTORIES = (
    "build",
    "bundles",
    "datasets",
    "figures",
    "markdown",
    "playground",
    "tracing",
)
FILES_ATTRIBUTE = re.compile(r' data-python="[^>]* data-files="([^"]+)"')

#: A manifest that this process has not written is left from an earlier build, and may be stale.
_published_directories: set[Path] = set()
# Each build of a preview packs the same library.
_compress = lru_cache(maxsize=1)(zstd.compress)


def has_runnable_code(html: str) -> bool:
    return ' data-python="' in html


def link_or_copy(source: Path, target: Path) -> None:
    """A hard link takes no time, but cannot lead to another file system."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and target.samefile(source):
        return
    target.unlink(missing_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


def publish_python(html: str, root: Path, site_directory: Path) -> None:
    """Write the runtime, and the modules and data files that the code in `html` uses."""
    _publish_runtime(site_directory / SITE_PATH)
    for attribute in FILES_ATTRIBUTE.findall(html) if "data-files" in html else ():
        for path in json.loads(unescape(attribute)):
            target = site_directory / SITE_PATH / "course" / path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / path, target)


def _publish_runtime(output_directory: Path) -> None:
    manifest_file = output_directory / "manifest.json"
    if output_directory in _published_directories and manifest_file.exists():
        return
    _published_directories.add(output_directory)
    runtime_version = (RUNTIME_DIRECTORY / "version.txt").read_text(encoding="utf-8")
    manifest = {}
    for file in sorted(RUNTIME_DIRECTORY.iterdir()):
        if file.suffix in (".bin", ".js"):
            link_or_copy(file, output_directory / file.name)
        if file.suffix == ".bin":
            manifest[file.stem] = {"version": runtime_version, "size": file.stat().st_size}
    library = _pack_library()
    version = hashlib.sha256(library).hexdigest()[:12]
    manifest["library"] = {"version": version, "size": len(library)}
    (output_directory / "library.bin").write_bytes(library)
    manifest_file.write_text(json.dumps(manifest), encoding="utf-8")


def _list_library_files() -> Iterator[Path]:
    yield from PACKAGE_DIRECTORY.glob("*.py")
    for name in LIBRARY_DIRECTORIES:
        for directory, subdirectories, file_names in (PACKAGE_DIRECTORY / name).walk():
            subdirectories[:] = set(subdirectories) - {"__pycache__", RUNTIME_DIRECTORY.name}
            yield from (directory / each for each in file_names if not each.startswith("."))


def _pack_library() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(_list_library_files()):
            name = file.relative_to(PACKAGE_DIRECTORY.parent).as_posix()
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes())
    return _compress(buffer.getvalue())
