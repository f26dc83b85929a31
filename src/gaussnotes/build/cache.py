"""Results stored between runs, each with a digest of its inputs."""

import hashlib
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

#: The latest hit for each file, with its arguments and status. A preview asks for each again after
#: every edit, and comparing arguments is much quicker than hashing and unpickling.
_hits: dict[Path, tuple[object, Any]] = {}


def compute_digest(*parts: object) -> str:
    """Each of `parts` must have a `repr` that shows all of its content."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _get_entry_path(directory: Path, key: str) -> Path:
    return directory / compute_digest(key)


@dataclass(frozen=True)
class Cache:
    """One file for each key, so that `directory` grows with the course and not with its edits.

    An entry's inputs are `inputs` and `text`, which may be long. Never mutate a cached value.
    """

    directory: Path
    #: An input of every entry.
    version: str

    def get(self, key: str, inputs: object = (), text: str = "") -> Any:
        """The value stored for the inputs, or None if it is missing, stale or corrupt."""
        path = _get_entry_path(self.directory, key)
        try:
            arguments = self.version, inputs, text, path.stat().st_mtime_ns
            if (hit := _hits.get(path)) and hit[0] == arguments:
                return hit[1]
            checksum, _, payload = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != self._compute_checksum(inputs, text, payload):
            return None
        _hits[path] = arguments, (value := pickle.loads(payload))
        return value

    def put(self, key: str, inputs: object, value: object, text: str = "") -> None:
        payload = pickle.dumps(value)
        # A read-only cache costs only time.
        with suppress(OSError):
            self.directory.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.directory, delete=False) as file:
                file.write(self._compute_checksum(inputs, text, payload) + b"\n" + payload)
            Path(file.name).replace(_get_entry_path(self.directory, key))

    def derive[T](self, key: str, text: str, compute: Callable[[str], T], inputs: object = ()) -> T:
        """`compute(text)`, cached until `text` or `inputs` changes."""
        if (value := self.get(key, inputs, text)) is None:
            self.put(key, inputs, value := compute(text), text)
        return cast(T, value)

    def _compute_checksum(self, inputs: object, text: str, payload: bytes) -> bytes:
        checksum = hashlib.sha256(compute_digest(self.version, inputs, len(text)).encode())
        checksum.update(text.encode(errors="surrogatepass"))
        checksum.update(payload)
        return checksum.hexdigest().encode()
