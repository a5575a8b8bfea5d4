import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest

from solver import PuzzleError, cli, edit, limits, read_puzzle
from solver.errors import WorkerClosed, WorkerLost
from solver.limits import Limit
from solver.workers import Worker
from tests import documents
from tests.helpers import spin, until

SHORT = limits.READING._replace(processor=Limit(1, "seconds of processor time"))


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as started:
        yield started


def refuse_with_text():
    error = PuzzleError("this row is short.", 2)
    error.text = "C A T\nD O"
    raise error


def test_an_error_comes_back_with_its_text(worker):
    with pytest.raises(PuzzleError) as raised:
        worker.run(refuse_with_text, limits.READING)
    assert (raised.value.line, raised.value.text) == (2, "C A T\nD O")


def test_a_puzzle_comes_back_with_its_flip_and_its_pieces(worker):
    puzzle = edit.without_word(edit.with_direction(read_puzzle("1 3\nלחמ\nלחמ\nלח"), right_to_left=False), "לח")
    back = worker.run(partial(edit.with_title, puzzle, "Bread"), limits.READING)
    assert (back.grid.is_flipped, back.grid.is_right_to_left, back.as_read.left_out) == (True, False, (("לח", False),))


def hoard():
    kept = b"x" * 200_000_000
    time.sleep(600)
    return kept


@pytest.mark.parametrize(
    ("job", "caps", "error", "message"),
    [
        (partial(spin, 600), SHORT, PuzzleError, "seconds of processor time; the limit is 1"),
        (hoard, limits.READING._replace(memory=Limit(150, "MB")), PuzzleError, "MB; the limit is 150"),
        (partial(time.sleep, 600), SHORT._replace(clock=Limit(0, "seconds")), WorkerLost, "may be too busy"),
        (partial(os._exit, 1), limits.READING, WorkerLost, "broke off"),
        (partial(read_puzzle, "2 3\nCAT\nDO"), limits.READING, PuzzleError, "line 3: this row"),
    ],
    ids=["time", "memory", "a hang", "crash", "bad input"],
)
def test_a_failed_job_costs_only_itself(worker, job, caps, error, message):
    with pytest.raises(error, match=message):
        worker.run(job, caps)
    assert worker.run(partial(read_puzzle, "1 3\nCAT"), limits.READING).grid.cols == 3


def test_a_job_is_charged_neither_for_waiting_nor_for_preparing_its_worker():
    with closing(Worker(partial(spin, 1.1))) as worker:
        assert worker.run(partial(time.sleep, 1.1), SHORT) is None


def test_closing_a_worker_ends_its_job_and_blames_no_file(tmp_path):
    worker, begun = Worker(), tmp_path / "begun"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(worker.run, lambda: (begun.touch(), time.sleep(600)), limits.READING)
        until(begun.exists)
        worker.close()
    assert isinstance(running.exception(), WorkerClosed)
    with pytest.raises(WorkerClosed):
        worker.run(os.getpid, limits.READING)


def test_a_worker_stays_warm_and_is_replaced_when_killed(worker):
    first = worker.run(os.getpid, limits.READING)
    assert worker.run(os.getpid, limits.READING) == first != os.getpid()
    psutil.Process(first).kill()
    assert worker.run(os.getpid, limits.READING) != first


def test_workers_end_in_silence_with_a_killed_script_that_has_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, time\nfrom solver import limits\nfrom solver.workers import Worker\nworker = Worker()\n"
        "print(worker.run(os.getpid, limits.READING), flush=True)\nworker.run(lambda: time.sleep(60), limits.SEARCHING)"
    )
    environment = os.environ | {"PYTHONPATH": os.getcwd()}  # noqa: PTH109
    command = [sys.executable, tmp_path / "script.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as script:
        pid, children = int(script.stdout.readline()), psutil.Process(script.pid).children()
        script.kill()
        assert pid in [child.pid for child in children]
        assert script.communicate(timeout=30) == (b"", b"")  # the pipes close only when every child has ended


def test_the_command_reads_documents_under_caps_that_can_be_scaled(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr(Worker, "run", lambda worker, job, caps: given.append(caps) or job())
    (tmp_path / "farm.docx").write_bytes(documents.docx(["C A T", "D O G"]))
    assert cli.main([str(tmp_path / "farm.docx"), "--scale-caps", "2"]) == 0
    assert [(caps.processor.most, caps.memory.most) for caps in given] == [
        (2 * limits.READING.processor.most, 2 * limits.READING.memory.most)
    ]


@pytest.mark.parametrize("factor", ["0", "-1", "nan", "inf", "two"])
def test_a_scale_is_a_positive_number(factor, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--scale-caps", factor])
    assert "is not a number above 0" in capsys.readouterr().err
