"""The worker process: its failures, its replacement, and jobs that run side by side."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from gaussnotes.build import pool

pytestmark = pytest.mark.slow

TIMEOUT_SECONDS = 60
WITHOUT_PRELOADING = "from gaussnotes.build import worker; worker.PRELOAD_STAGES.clear(); "


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """Evaluates an expression as a job of a new pool."""
    monkeypatch.setattr(pool, "WORKER_PROGRAM", WITHOUT_PRELOADING + pool.WORKER_PROGRAM)
    workers = pool.WorkerPool()

    def run(expression, version="1"):
        function = partial(eval, expression.replace("os.", "__import__('os')."), {})
        return workers.run(((), pickle.dumps((tmp_path, dict(os.environ), function))), version)

    return run


def test_jobs_share_a_worker_until_the_version_changes(evaluate):
    first, second, third = (evaluate("os.getppid()", version).value for version in "112")
    assert first == second != third


def test_a_crash_reports_the_exit_status(evaluate):
    assert evaluate("os._exit(3)").crash == "The process exited with status 3."


def test_a_worker_that_has_died_is_replaced(evaluate):
    worker_id = evaluate("os.getppid()").value
    assert "connection" in evaluate("(os.kill(os.getppid(), 9), os._exit(0))").crash
    os.waitid(os.P_PID, worker_id, os.WEXITED | os.WNOWAIT)
    assert evaluate("1 + 1").value == 2


def test_jobs_run_concurrently(evaluate, tmp_path):
    os.mkfifo(tmp_path / "pipe")  # Each end blocks until the other is opened.
    expressions = ["open('pipe').read()", "print(7, file=open('pipe', 'w'))"]
    with ThreadPoolExecutor(2) as executor:
        reader, _ = executor.map(evaluate, expressions, timeout=TIMEOUT_SECONDS)
    assert reader.value == "7\n"


def test_without_fork_each_job_has_its_own_process(evaluate, monkeypatch):
    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(pool, "WORKER_PROGRAM", "import os; del os.fork; " + pool.WORKER_PROGRAM)
    assert evaluate("print('noise') or os.getppid()").value == os.getpid()
    assert evaluate("os._exit(3)").crash == "The process exited with status 3."


def test_deferred_numpy_submodules_load_on_first_use():
    program = """
import sys
from gaussnotes.build.imports import defer_numpy_submodules
defer_numpy_submodules()
import numpy as np, scipy.special
assert not {"numpy.testing", "numpy.f2py"} & sys.modules.keys()
assert np.testing.assert_allclose is sys.modules["numpy.testing"].assert_allclose
assert np.testing is sys.modules["numpy.testing"]
from numpy.f2py import get_include
"""
    subprocess.run([sys.executable, "-c", program], check=True)
