import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from solver import PuzzleError, cli, limits, read_puzzle
from solver.workers import Worker, WorkerLost
from tests import documents

CAPS = limits.Caps("reading it", limits.Limit(1, "seconds"), limits.Limit(300, "MB"))


@pytest.fixture(scope="module")
def worker():
    yield (started := Worker())
    started.stop()


def hoard():
    kept = b"x" * 400_000_000
    time.sleep(60)
    return kept


@pytest.mark.parametrize(
    ("job", "caps", "error", "message"),
    [
        (partial(time.sleep, 60), CAPS, PuzzleError, "seconds; the limit is 1"),
        (hoard, CAPS._replace(seconds=limits.Limit(50, "seconds")), PuzzleError, "MB; the limit is 300"),
        (partial(os._exit, 1), limits.READING, WorkerLost, "broke off"),
        (partial(read_puzzle, "2 3\nCAT\nDO"), limits.READING, PuzzleError, "line 3: this row"),
    ],
    ids=["time", "memory", "crash", "bad input"],
)
def test_a_failed_job_costs_only_itself(worker, job, caps, error, message):
    with pytest.raises(error, match=message):
        worker.run(job, caps)
    assert worker.run(partial(read_puzzle, "1 3\nCAT"), limits.READING).grid.cols == 3


def test_a_worker_stays_warm_and_is_replaced_when_killed(worker):
    first = worker.run(os.getpid, limits.READING)
    assert worker.run(os.getpid, limits.READING) == first != os.getpid()
    psutil.Process(first).kill()
    assert worker.run(os.getpid, limits.READING) != first


def test_workers_end_with_a_killed_script_that_has_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, time\nfrom solver import limits\nfrom solver.workers import Worker\nworker = Worker()\n"
        "print(worker.run(os.getpid, limits.READING), flush=True)\nworker.run(lambda: time.sleep(60), limits.SEARCHING)"
    )
    environment = os.environ | {"PYTHONPATH": os.getcwd()}  # noqa: PTH109
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE, env=environment) as script:
        pid, children = int(script.stdout.readline()), psutil.Process(script.pid).children()
        script.kill()
        assert pid in [child.pid for child in children]
        assert script.communicate(timeout=30)[0] == b""  # the pipe closes only when every child has ended


def test_the_command_reads_documents_under_the_caps(tmp_path, monkeypatch, capsys):
    (tmp_path / "farm.docx").write_bytes(documents.docx(["C A T", "D O G"]))
    monkeypatch.setattr(limits, "READING", CAPS._replace(megabytes=limits.Limit(1, "MB")))
    assert cli.main([str(tmp_path / "farm.docx")]) == 2
    assert "MB; the limit is 1." in capsys.readouterr().err
