"""Running authors' code in worker processes, on every core, unless its result is cached."""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from gaussnotes.build.cache import Cache, compute_digest
from gaussnotes.build.dependencies import Dependencies, compute_fingerprint
from gaussnotes.build.pool import get_pool
from gaussnotes.build.worker import Outcome, Request
from gaussnotes.diagnostics import Diagnostic, DiagnosticError


@dataclass(frozen=True)
class Job[T]:
    future: Future[Outcome]

    @classmethod
    def from_outcome(cls, outcome: Outcome) -> Job[T]:
        job = cls(Future())
        job.future.set_result(outcome)
        return job

    def get_result(self) -> T:
        """Wait for the value. Raises `DiagnosticError` if the job failed."""
        if diagnostics := self.get_diagnostics():
            raise DiagnosticError(diagnostics)
        return cast(T, self.future.result().value)

    def get_diagnostics(self) -> list[Diagnostic]:
        return [*self.future.result().diagnostics]  # A copy, since the outcome may be cached.

    def has_read(self, path: Path) -> bool:
        return ("file", str(path)) in self.future.result().dependencies


class Scheduler:
    """The jobs of one build. Each runs at most once, with `root` as its working directory."""

    def __init__(self, root: Path, store: Cache) -> None:
        self.root, self.cache = root, store
        self._futures: dict[tuple[str, str], Future[Outcome]] = {}
        self._get_fingerprint = cache(compute_fingerprint)

    def submit[T](
        self,
        name: str,
        path: Path,
        function: Callable[[], T],
        inputs: object = (),
        is_reusable: Callable[[T], bool] = lambda _: True,
        *,
        is_variant: bool = False,
        imports: tuple[str, ...] = (),
    ) -> Job[T]:
        """Start `function`, which must be picklable, on behalf of the file at `path`.

        Its value is cached until `inputs` changes, or anything that it read. A failure is not.
        A variant is the same job for a page that a plugin has edited, so its lines may differ.
        `imports` are slow modules that the worker keeps for later jobs.
        """
        key, digest = f"{name} {path}", compute_digest(inputs)
        if is_variant:
            original = self._futures.get((key, digest))
            if (
                original
                and not original.result().diagnostics
                and is_reusable(original.result().value)
            ):
                return Job(original)
            key += " variant"
        if (key, digest) not in self._futures:
            cached: Outcome | None = self.cache.get(key, digest)
            if cached and self.is_current(cached.dependencies) and is_reusable(cached.value):
                future = Job.from_outcome(cached).future
            else:
                request = imports, pickle.dumps((self.root, dict(os.environ), function))
                future = get_pool().executor.submit(self._run, key, digest, path, request)
            self._futures[key, digest] = future
        return Job(self._futures[key, digest])

    def list_dependencies(self) -> set[Path]:
        """The files and directories that the finished jobs have read."""
        outcomes = (
            job.result() for job in self._futures.values() if job.done() and not job.cancelled()
        )
        sources = (source for outcome in outcomes for source in outcome.dependencies)
        return {Path(name) for kind, name in sources if kind in ("file", "directory")}

    def cancel(self) -> None:
        """Drop the jobs that have not started."""
        for future in self._futures.values():
            future.cancel()

    def is_current(self, dependencies: Dependencies) -> bool:
        recorded = dependencies.items()
        return all(self._get_fingerprint(*source) == expected for source, expected in recorded)

    def _run(self, key: str, digest: str, path: Path, request: Request) -> Outcome:
        outcome = get_pool().run(request, self.cache.version)
        if outcome.crash:
            message = f"Python stopped while it ran this file's code. {outcome.crash}"
            outcome.diagnostics = [Diagnostic(path, None, message)]
        if not outcome.diagnostics:
            self.cache.put(key, digest, outcome)
        return outcome
