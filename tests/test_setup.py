"""./run, its launchers and the search for a browser, with the installers replaced; and the switch for telemetry."""

import os
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests import get_browser
from tests.helpers import ROOT, until

NO_WHEEL = "ERROR: No matching distribution found for onnxruntime>=1.20"
OFFLINE = "WARNING: Retrying after connection broken\nERROR: No matching distribution found for onnxruntime>=1.20"


class Machine:
    """Runs a copy of ./run, and notes the commands that it would start."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.commands, self.advice = folder, [], ""
        self.version, self.failures = sys.version, {}  # of the Python in .venv, and what pip says there of each target
        self.processes = ""
        folder.mkdir()
        self.make_venv(folder / ".venv")
        for name in ("run", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        monkeypatch.setattr(subprocess, "run", self.start)
        monkeypatch.setattr(venv, "create", self.make_venv)
        monkeypatch.setattr(os, "execv", lambda _, command: self.start(command))
        monkeypatch.setenv("PYTHONPATH", "")  # so that what ./run sets is undone

    def make_venv(self, folder, **_):
        shutil.rmtree(folder, ignore_errors=True)
        self.version, self.failures = sys.version, {}
        for python in (folder / "bin/python", folder / "Scripts/python.exe"):
            python.parent.mkdir(parents=True)
            python.touch()

    def start(self, command, **_):
        self.commands.append(" ".join(map(str, command)))
        failure, output = self.failures.get(command[-1], ""), self.advice
        if "-c" in command:
            output = self.processes if "psutil" in command[-1] else self.version
        return subprocess.CompletedProcess(command, int(bool(failure)), output, failure)

    def run(self, *args):
        """Return what was installed."""
        self.commands.clear()
        runpy.run_path(str(self.folder / "run"))["main"](list(args))
        return [command.split()[-1] for command in self.commands if "pip install" in command]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "here", monkeypatch)


def test_the_app_is_installed_from_wheels_with_its_progress_shown(machine):
    machine.run()
    (flags,) = (command.split() for command in machine.commands if "pip install" in command)
    assert "--only-binary=:all:" in flags and "--quiet" not in flags


def test_the_app_starts_without_pictures_and_names_the_python_that_has_them(machine, capsys):
    machine.failures = {".[scan]": NO_WHEEL}
    for installs in ([".[scan]", "."], []):
        assert machine.run() == installs
        assert "__main__.py" in machine.commands[-1]
        assert "Text puzzles work. Get Python 3.13" in capsys.readouterr().err


def test_a_lack_of_wheels_is_believed_for_one_day(machine):
    machine.failures = {".[scan]": NO_WHEEL}
    machine.run()
    stamp, machine.failures = machine.folder / ".venv/installed.json", {}
    stamp.write_text(re.sub(r"\d{4}-\d\d-\d\d", "2001-01-01", stamp.read_text()))
    assert machine.run() == [".[scan]"]


def test_the_libraries_of_a_running_server_are_not_replaced(machine):
    machine.version, machine.failures = "3.99.0", {".[scan]": NO_WHEEL}
    machine.processes = ascii([{"cmdline": ["python", "-P", str(machine.folder / "webapp/__main__.py")]}])
    with pytest.raises(Exception, match="Close its window"):
        machine.run()
    assert machine.version == "3.99.0"


def test_all_advice_names_one_python():
    names = ["run", "Wordsearch.cmd", "Wordsearch.command", "solver/libraries.py", "README.md", "docs/setup.md"]
    advice = re.compile(r"(?:Get|Under|64-bit|[Ii]nstall|newest) \**Python (3\.\d+)")
    advised = [set(advice.findall((ROOT / name).read_text("utf-8"))) for name in names]
    assert advised == [{"3.13"}] * len(names)


def test_a_broken_download_is_tried_again(machine, capsys):
    machine.failures = {".[scan]": OFFLINE}
    assert machine.run() == [".[scan]", "."]
    assert "The next start tries again" in capsys.readouterr().err
    machine.failures = {}
    assert (machine.run(), machine.run()) == ([".[scan]"], [])


@pytest.mark.parametrize(("said", "advice"), [(OFFLINE, "is this computer online"), (NO_WHEEL, "Get Python 3.13")])
def test_when_nothing_installs_the_cause_is_named(machine, said, advice):
    machine.failures = {".[scan]": said, ".": said}
    with pytest.raises(Exception, match=advice):
        machine.run()


def test_another_python_takes_over_only_from_one_that_cannot_do_the_job(machine, capsys):
    machine.version = "3.99.0"
    assert (machine.run(), machine.version) == ([".[scan]"], "3.99.0")
    machine.version = ""  # it was uninstalled
    assert (machine.run(), machine.version) == ([".[scan]"], sys.version)
    (machine.folder / ".venv/installed.json").unlink()
    machine.version, machine.failures = "3.99.0", {".[scan]": NO_WHEEL}
    assert (machine.run(), machine.version) == ([".[scan]", ".[scan]"], sys.version)
    assert "cannot be read" not in capsys.readouterr().err


def test_a_checkout_is_installed_again_only_when_it_moves(machine):
    for name in ("here", "there", "here"):
        machine.folder = machine.folder.rename(machine.folder.with_name(name))
        assert (machine.run(), machine.run()) == ([".[scan]"], [])


def test_a_second_start_waits_for_the_first_to_install(machine, capsys):
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(machine.folder / ".venv.lock")) as first:
        first.execute("BEGIN EXCLUSIVE")
        second = pool.submit(machine.run)
        until(lambda: "Another window" in capsys.readouterr().err)
        assert machine.commands == []
    assert second.result() == [".[scan]"]


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    ("fit", "status", "said"),
    [
        (["python3", "python3.14", "python3.13"], 0, "python3.13 ran"),
        (["python3"], 0, "python3 ran"),
        (["python3"], 1, "Press Return"),
        ([], 1, "python.org"),
    ],
)
def test_the_launcher_for_a_mac(tmp_path, fit, status, said):
    (folder := tmp_path / "Łukasz (1) & co").mkdir()
    launcher = shutil.copy(ROOT / "Wordsearch.command", folder)
    (folder / "run").touch()
    for name in ("python3", "python3.11", "python3.12", "python3.13", "python3.14"):
        script = f'[ "$1" = -c ] && exit {int(name not in fit)}\n[ -f "$1" ] && echo {name} ran\nexit {status}'
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    ended = subprocess.run([launcher], env=path, input="\n", capture_output=True, text=True, check=False)
    assert (ended.returncode, said in ended.stdout, "Press Return" in ended.stdout) == (status, True, bool(status))


def test_without_a_browser_the_other_tests_run_and_the_run_fails(machine):
    machine.advice = get_browser.ADVICE
    with pytest.raises(SystemExit, match="install Chromium"):
        machine.run("test")
    assert machine.commands[-1].endswith("pytest --deselect tests/browser")


@pytest.mark.parametrize(
    ("programs", "working", "tried", "advice"),
    [
        ({"google-chrome", "apt-get"}, "", [], ""),
        ({"microsoft-edge"}, "", [], ""),
        ({"apt-get"}, "apt-get", ["apt-get"], ""),
        (set(), "playwright", ["playwright"], ""),
        ({"apt-get"}, "", ["apt-get", "apt-get", "playwright"], get_browser.ADVICE + "\n"),
    ],
)
def test_getting_a_browser(monkeypatch, capsys, programs, working, tried, advice):
    present, installers = set(programs), []

    def succeeds(*command):
        if "install" in command:
            installers.append("apt-get" if "apt-get" in command else "playwright")
            if working in command:
                present.add("chromium")
        return working in command

    monkeypatch.setattr(shutil, "which", lambda name: name if name in present else None)
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    monkeypatch.setattr(get_browser, "downloaded_browser", lambda: False)
    monkeypatch.setattr(get_browser, "succeeds", succeeds)
    get_browser.main()
    assert (installers, capsys.readouterr().out) == (tried, advice)


# It ends before onnxruntime loads, so that not even a failure sends anything.
WATCH_IMPORTS = """
import os, sys
from solver.reading.readers import load_recogniser

def watch(event, args):
    if event == "import" and args[0].startswith("onnxruntime"):
        print(os.environ["ORT_DISABLE_TELEMETRY"], flush=True)
        os._exit(0)

sys.addaudithook(watch)
load_recogniser()
"""


def test_telemetry_is_off_before_onnxruntime_loads():
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", WATCH_IMPORTS], cwd=ROOT, env=environment).strip() == b"1"
