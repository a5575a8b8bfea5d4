import os
from pathlib import Path

from hypothesis import HealthCheck, settings

MOST_PROCESSES = 4  # each starts its own browser, server and recogniser

# The tests already fill the cores, so these libraries' threads only add work. Whatever a test starts inherits this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ.setdefault("ORT_INTRA_OP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """Share folders among the cores. Tests that are chosen by file or by name run in pytest's own process."""
    if config.option.keyword or not all(Path(name).is_dir() for name in config.args):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_PROCESSES)
