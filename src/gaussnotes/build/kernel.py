"""The part of a lab's run that is inside its kernel."""

import gc
import os
import pickle
import sys
import traceback
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

lazy import plotly.io

from gaussnotes.build.dependencies import Dependencies, record_dependencies
from gaussnotes.build.imports import defer_numpy_submodules


@dataclass
class KernelReport:
    dependencies: Dependencies = field(default_factory=dict)
    #: How many of the lab's code cells have finished, and the line of the error in the last.
    cell_count: int = 0
    error_line: int = 1


def set_up_kernel(shell: Any, directory: str, report_path: str) -> None:
    """Run before the first cell. A `KernelReport` is written to `report_path` after each cell."""
    os.chdir(directory)
    sys.dont_write_bytecode = True
    defer_numpy_submodules()
    gc.freeze()  # Later collections, and the one at exit, then skip Jupyter's own objects.
    # Whichever renderer a lab names, the page needs the figure's JSON and no script from a CDN.
    for name in list(plotly.io.renderers):
        plotly.io.renderers[name] = plotly.io.renderers["plotly_mimetype"]
    plotly.io.renderers.default = "plotly_mimetype"
    report, recording = KernelReport(), ExitStack()

    def start_cell(_: Any) -> None:
        report.cell_count += 1
        dependencies = recording.enter_context(record_dependencies())
        recording.callback(lambda: report.dependencies.update(dependencies | report.dependencies))

    def finish_cell(result: Any) -> None:
        recording.close()
        if result and (error := result.error_before_exec or result.error_in_exec):
            frames = traceback.extract_tb(error.__traceback__)
            lines = (frame.lineno for frame in frames if frame.name == "<module>")
            report.error_line = next(lines, getattr(error, "lineno", None)) or 1
        Path(report_path).write_bytes(pickle.dumps(report))

    shell.events.register("pre_run_cell", start_cell)
    shell.events.register("post_run_cell", finish_cell)
