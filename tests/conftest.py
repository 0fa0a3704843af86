import os
import subprocess
import sys

from hypothesis import settings

# Kernels check their indices under test, in a cache of their own. The processes that tests start inherit this.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile once before parallel workers start, rather than once in each."""
    if getattr(session.config.option, "numprocesses", None) and not hasattr(session.config, "workerinput"):
        skilled = "touchline.tools.bench.skilled_player:Footballer"
        command = ["-m", "touchline.tools", "match", skilled, "--in-process", "--json", "server::half_time=1"]
        subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
