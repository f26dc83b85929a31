"""How long the course takes to check, build and preview, and how that grows with its size.

    python tests/benchmarks/building.py [chapter] [check] [build] [scaling]

Works on a copy, so the real cache is left alone. Memory is the peak sum of all processes' resident
sets, which counts a page that forked processes share once for each. A shared machine's speed
varies, so each line gives the mean time of a fixed loop during that command.
"""

import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

ROOT = Path(__file__).parents[2]
CHAPTER = "gaussian-mle"
BLOCK_NAME = r"(/// (plot|question|wrong-step) \| |#fig-|#question-)[\w-]+"
REPEAT_COUNT = 3
MKDOCS = [sys.executable, "-m", "mkdocs"]
BUILD = [*MKDOCS, "build", "--quiet"]
CHECK = [Path(sys.executable).with_name("gaussnotes"), "check"]


def copy_course(directory):
    for part in ["docs", "snippets"]:
        shutil.copytree(ROOT / part, directory / part)
    shutil.copy(ROOT / "mkdocs.yml", directory)


def replicate_course(directory, copy_count):
    """Add copies of every page and snippet, up to `copy_count`, each in its own menu sections."""
    config = (ROOT / "mkdocs.yml").read_text("utf-8")
    nav = entries = re.search(r"(?m)^nav:\n((?: .*\n)+)", config)[1]
    for copy in range(1, copy_count):
        entries += re.sub(r"\S+\.(md|py)\n", rf"copy-{copy}/\g<0>", nav)
        for snippet in [*ROOT.glob("snippets/[!_]*.py"), *ROOT.glob("snippets/questions/*.py")]:
            text = re.sub(r'Reveal\("[\w-]+', rf"\g<0>-{copy}", snippet.read_text("utf-8"))
            target = directory / snippet.relative_to(ROOT).with_stem(f"{snippet.stem}_{copy}")
            target.write_text(text, "utf-8")
        for page in shutil.copytree(ROOT / "docs", directory / f"docs/copy-{copy}").rglob("*.md"):
            text = re.sub(BLOCK_NAME, rf"\g<0>-{copy}", page.read_text("utf-8"))
            text = text.replace("/// formulas | ", f"/// formulas | copy-{copy}/")
            # Distinct TeX, so that no copy gains from a cache of another's formulas.
            page.write_text(re.sub(r"(?<=\$)(?=\\[a-zA-Z])", " " * copy, text), "utf-8")
    (directory / "mkdocs.yml").write_text(config.replace(nav, entries), "utf-8")


def time_fixed_loop():
    """Milliseconds of CPU for `sum(i * i for i in range(100_000))`, from a tenth of it."""
    start = time.thread_time()
    sum(i * i for i in range(10_000))
    return 10_000 * (time.thread_time() - start)


def measure_command(title, command, directory):
    start, before, memory, loop_times = time.perf_counter(), os.times(), 0, []
    process = psutil.Popen(command, cwd=directory, stdout=subprocess.PIPE)
    while process.poll() is None:
        loop_times.append(time_fixed_loop())
        with suppress(psutil.Error):
            processes = [process, *process.children(recursive=True)]
            memory = max(memory, sum(child.memory_info().rss for child in processes))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)  # Sampling takes CPU time from the command.
    seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    if process.returncode:
        sys.exit(f"{title} failed.\n{process.stdout.read().decode()}")
    print(
        f"{title:36} {seconds:6.2f} s {cpu:6.1f} s of CPU {memory / 1e6:6.0f} MB,",
        f"loop {statistics.mean(loop_times):.1f} ms",
        flush=True,
    )


def measure_preview(directory):
    """From saving a chapter to being served the new paragraph, for each of the longest chapters."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
    command = [*MKDOCS, "serve", "--quiet", "--livereload", "--dev-addr", address]
    server = subprocess.Popen(command, cwd=directory)
    chapters = sorted((ROOT / "docs").glob("*.md"), key=lambda path: -path.stat().st_size)
    names = [CHAPTER, *(chapter.stem for chapter in chapters[:4])]

    def wait_for_text(name, text):
        start = time.perf_counter()
        while server.poll() is None:
            url = f"http://{address}/{name}/"
            with suppress(OSError), build_opener(ProxyHandler({})).open(url) as response:
                if text in response.read().decode():
                    return time.perf_counter() - start
            time.sleep(0.02)
        sys.exit("The preview stopped.")

    try:
        latencies = []
        # The first two edits are not timed: they wait for the server's first builds.
        for edit, name in enumerate([CHAPTER, CHAPTER, *names, *names]):
            time.sleep(1 + edit * 0.03)  # Samples each phase of the server's polling.
            chapter, paragraph = directory / f"docs/{name}.md", f"More{'!' * edit} words."
            text = chapter.read_text("utf-8")
            chapter.write_text(text.replace("\n\n", f"\n\n{paragraph}\n\n", 1), "utf-8")
            latencies.append(wait_for_text(name, paragraph))
    finally:
        server.terminate()
        server.wait()  # Or its CPU time would count towards the next command.
    del latencies[:2]
    median = statistics.median(latencies)
    print(f"{'Preview of a paragraph edit':36} {median:6.2f} s, at worst {max(latencies):.2f} s")


def measure_chapter(directory):
    for _ in range(REPEAT_COUNT):
        shutil.rmtree(directory / ".cache", ignore_errors=True)
        measure_command("Cold check of one chapter", [*CHECK, f"docs/{CHAPTER}.md"], directory)


def measure_check(directory):
    measure_command("Cold check of everything", CHECK, directory)


def measure_build(directory):
    measure_command("Cold build", BUILD, directory)
    for _ in range(REPEAT_COUNT):
        measure_command("Build with nothing changed", BUILD, directory)
    measure_preview(directory)


def measure_scaling(directory):
    print("Ten copies of the course:")
    replicate_course(directory, 10)
    measure_build(directory)


BENCHMARKS = {
    "chapter": measure_chapter,
    "check": measure_check,
    "build": measure_build,
    "scaling": measure_scaling,
}


def main():
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    for measure in [BENCHMARKS[name] for name in sys.argv[1:] or BENCHMARKS]:
        with tempfile.TemporaryDirectory() as name:
            copy_course(Path(name))
            measure(Path(name))


if __name__ == "__main__":
    main()
