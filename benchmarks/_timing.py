"""Timing whole processes and running servers."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

LEEWAY = Path(sys.executable).with_name("leeway")
# A process's peak memory starts at its parent's, so a small parent measures it.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(done.stderr if done.returncode else 0)
"""


def whole_process(*arguments: object, **options) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    words = [sys.executable, "-S", "-c", MEASURE, *map(str, arguments)]
    seconds, kilobytes = map(float, subprocess.check_output(words, **options).split())
    return seconds, kilobytes / 1024


@contextmanager
def serving(*arguments: object, **options):
    """The link that a command such as `leeway serve` prints, while it runs."""
    words = [LEEWAY, *arguments, "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(words, **pipes, **options) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
