"""./run and the search for a browser, with the installers replaced; and the switch for telemetry."""

import os
import runpy
import shutil
import subprocess
import sys

import pytest

from tests import get_browser
from tests.helpers import ROOT


class Machine:
    """Runs a copy of ./run, and notes the commands that it would start."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.commands, self.has_scan, self.advice = folder, [], True, ""
        for python in (folder / ".venv/bin/python", folder / ".venv/Scripts/python.exe"):
            python.parent.mkdir(parents=True)
            python.touch()
        for name in ("run", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        monkeypatch.setattr(subprocess, "run", self.start)
        monkeypatch.setattr(os, "execv", lambda program, _: self.start([program]))

    def start(self, command, **_):
        self.commands.append(" ".join(map(str, command)))
        if "[scan" in self.commands[-1] and not self.has_scan:
            raise subprocess.CalledProcessError(1, command)
        return subprocess.CompletedProcess(command, 0, self.advice)

    def run(self, *args):
        """Return what was installed."""
        self.commands.clear()
        runpy.run_path(str(self.folder / "run"))["main"](list(args))
        return [command.split()[-1] for command in self.commands if "pip install" in command]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "here", monkeypatch)


def test_the_app_starts_without_pictures_where_they_cannot_be_installed(machine, capsys):
    machine.has_scan = False
    for installs in ([".[scan]", "."], []):
        assert machine.run() == installs
        assert "wordsearch-web" in machine.commands[-1]
        assert "Photos and PDFs cannot be read" in capsys.readouterr().err


def test_a_checkout_is_installed_again_only_when_it_moves(machine):
    for name in ("here", "there", "here"):
        machine.folder = machine.folder.rename(machine.folder.with_name(name))
        assert (machine.run(), machine.run()) == ([".[scan]"], [])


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


def test_a_missing_recogniser_gets_advice_although_it_loads_late():
    code = "import sys, solver; sys.modules['rapidocr'] = None; solver.read_puzzle(b'%PDF-1.4')"
    ended = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert 'needs the extra "scan"' in ended.stderr.splitlines()[-1]


def test_telemetry_is_off_before_onnxruntime_loads():
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", WATCH_IMPORTS], cwd=ROOT, env=environment).strip() == b"1"
