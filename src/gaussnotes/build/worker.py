"""The worker process. It imports the library once, then forks for each job.

So authors' code always starts from a clean interpreter, and each job records all of its inputs.
"""

import gc
import importlib
import os
import pickle
import select
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import gaussnotes
from gaussnotes import javascript
from gaussnotes.build.dependencies import Dependencies, compute_fingerprint, record_dependencies
from gaussnotes.build.imports import defer_numpy_submodules
from gaussnotes.diagnostics import Diagnostic, DiagnosticError
from gaussnotes.markdown.highlighting import highlight_python
lazy from gaussnotes.tracing.instrumentation import instrument_statistics

#: The modules to import before forking, and the pickled directory, environment and function.
type Request = tuple[tuple[str, ...], bytes]

#: Jobs, not BLAS, share out the cores. Its idle threads spin, which can cost ten times the work.
SINGLE_THREAD_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
#: A build makes few reference cycles, and looking for them as often as Python would is slow.
GC_THRESHOLD = 50_000


@dataclass
class Outcome:
    value: Any = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    dependencies: Dependencies = field(default_factory=dict)
    #: Why the job ended with neither a value nor diagnostics.
    crash: str = ""


def _run_job(request: bytes) -> bytes:
    outcome = Outcome()
    environment = {}
    sys.dont_write_bytecode = True  # Python trusts bytecode to the second.
    try:
        directory, environment, function = pickle.loads(request)
        os.chdir(directory)
        _set_environment(environment)
        with record_dependencies() as outcome.dependencies:
            outcome.value = function()
    except DiagnosticError as error:
        outcome.diagnostics = error.diagnostics
    except Exception, SystemExit:
        outcome.crash = traceback.format_exc()
    # The input is the build's environment, whatever the job or its kernel has set since.
    _set_environment(environment)
    for kind, name in outcome.dependencies:
        if kind in ("variable", "environment"):
            outcome.dependencies[kind, name] = compute_fingerprint(kind, name)
    return pickle.dumps(outcome)


def _set_environment(environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)


def create_crash(exit_status: int) -> Outcome:
    return Outcome(crash=f"The process exited with status {exit_status}.")


def _import_modules(*names: str) -> None:
    for name in names:
        importlib.import_module(name)


def _preload_checker() -> None:
    defer_numpy_submodules()
    names = ("build.formulas", "formulas.checking", *gaussnotes.__all__)
    _import_modules(*(f"gaussnotes.{name}" for name in names))
    javascript.load_bundle("katex")


def _preload_figures_and_examples() -> None:
    names = ("lint.runner", "lint.doctests", "build.snippet_html", "build.question_variants")
    _import_modules(*(f"gaussnotes.{name}" for name in names))
    javascript.load_bundle("figures")
    highlight_python("x = 1")  # Compiles the lexer's regular expressions.
    instrument_statistics()


#: Work that each job would otherwise repeat, by the number of jobs that start before it is done.
#: Checking one page waits mostly for its first job, the formulas.
PRELOAD_STAGES = {0: _preload_checker, 1: _preload_figures_and_examples}


def _preload(load: Callable[[], None]) -> None:
    gc.disable()
    with suppress(Exception):  # The job that needs it reports the error, with its line.
        load()
    gc.freeze()  # A collection in a fork would copy every page that it visits.
    gc.enable()


def _fork_job(connection: socket.socket) -> tuple[int, int]:
    """Returns the job's process ID, and a pipe that reaches its end when that process exits."""
    with connection.makefile("rb") as stream:
        imports, request = pickle.load(stream)
    _preload(lambda: _import_modules(*imports))
    sentinel, write_end = os.pipe()
    if not (process_id := os.fork()):
        try:
            response = _run_job(request)
            with suppress(Exception):  # The job may have closed or replaced it.
                sys.stdout.flush()
            connection.sendall(response)
        finally:
            os._exit(0)
    os.close(write_end)
    return process_id, sentinel


def _serve(control: socket.socket) -> None:
    """Each message on `control` carries a connection for one `Request` and its `Outcome`."""
    gc.set_threshold(GC_THRESHOLD)
    stages = dict(PRELOAD_STAGES)
    jobs: dict[int, tuple[int, socket.socket]] = {}
    listeners, job_count = [control], 0
    while listeners or jobs:
        if load := stages.pop(job_count, None):
            _preload(load)
        sources: list[Any] = [*listeners, *jobs]
        for source in select.select(sources, [], [])[0]:
            if source in jobs:
                process_id, connection = jobs.pop(source)
                os.close(source)
                status = os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1])
                # Only the first outcome is read, so this is ignored if the job has sent one.
                with connection, suppress(OSError):
                    connection.sendall(pickle.dumps(create_crash(status)))
            elif descriptors := socket.recv_fds(control, 1, 1)[1]:
                connection = socket.socket(fileno=descriptors[0])
                connection.set_inheritable(False)
                process_id, sentinel = _fork_job(connection)
                jobs[sentinel] = process_id, connection
                job_count += 1
            else:
                listeners.clear()


def main() -> None:
    """Serve standard input until it closes. Authors' code gets other standard streams."""
    requests, responses = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        if hasattr(os, "fork"):
            _serve(socket.socket(fileno=requests))
            os._exit(0)  # The build waits for this process, which has nothing to save.
        else:
            with os.fdopen(requests, "rb") as source, os.fdopen(responses, "wb") as target:
                target.write(_run_job(source.read()))
