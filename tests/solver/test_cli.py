import os
import signal
import subprocess
import sys

import pytest

from solver.cli import dialogue
from tests.helpers import COMEDY, COMEDY_REPORT, sized

COMMAND = [sys.executable, "-c", "import sys; from solver.cli import script; sys.exit(script())"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def run(*args, stdin="", **settings):
    done = subprocess.run([*COMMAND, *map(str, args)], input=stdin.encode(), capture_output=True, **settings)
    return done.returncode, done.stdout, done.stderr.decode()


@pytest.fixture
def files(tmp_path):
    def write(words, puzzle):
        (tmp_path / "words.txt").write_text(words, "utf-8")
        (tmp_path / "puzzle.txt").write_text(puzzle, "utf-8")
        return tmp_path / "words.txt", tmp_path / "puzzle.txt"

    return write


def test_one_file_gives_the_report():
    assert run(COMEDY) == (0, COMEDY_REPORT, "")


@pytest.mark.parametrize(
    ("args", "output"),
    [
        ([], "DO 0 0 E\nDO 0 0 S\ndog 0 0 E\ndog 0 0 S\n"),
        (["--first"], "DO 0 0 E\ndog 0 0 E\n"),
        (["--exact", "--directions", "s"], "DO 0 0 S\n"),
        (["--min-length", "3", "--first"], "dog 0 0 E\n"),
        (["--format", "report", "--directions", "N", "--noun", "pets"], "Couldn't find these pets:\ndog\nDO\n"),
    ],
)
def test_options(files, args, output):
    status, out, _ = run(*files("dog\nDO", "3 3\nDOG\nOXX\nGXX"), *args)
    assert (status, out.decode().split("GXX\n")[-1]) == (0, output)


def test_output_is_utf8_in_any_locale(files):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert run(*files("φως", "1 3\nΦΩΣ"), env=environment)[1] == "φως 0 0 E\n".encode()


def test_it_asks_until_a_file_opens():
    status, out, err = run(stdin=f"missing.txt\n{COMEDY}\n")
    assert (status, out) == (0, COMEDY_REPORT)
    assert err.endswith(
        "Oops, can't open the specified input file: No such file or directory\n"
        "The file name used was: missing.txt\n"
        f"Enter another file name to use (or quit): --- The new file name is: {COMEDY}\n"
    )


@pytest.mark.parametrize("answers", ["", "quit\n", "missing.txt\nEXIT\n"])
def test_quitting_the_dialogue(answers):
    assert run(stdin=answers)[:2] == (0, b"")


def test_a_named_file_that_will_not_open_is_bad_input():
    assert run("missing.txt", stdin=f"{COMEDY}\n")[:2] == (2, b"")


@posix_only
def test_on_a_terminal_a_named_file_starts_the_dialogue():
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{COMEDY}\n".encode())
    assert subprocess.run([*COMMAND, "missing.txt"], stdin=terminal, capture_output=True).stdout == COMEDY_REPORT


def test_ask():
    out = run(COMEDY, "--ask", stdin="manhattan\n???\nemu egg\nquit\nbig\n")[1]
    assert out == COMEDY_REPORT + b"manhattan found at 18, 9: (direction = W)\nCouldn't find these movies:\nemu egg\n"


def test_bad_input_names_file_line_and_cause(files):
    status, out, err = run(*files("AB", "3 4\nABCD\nEFG\nIJKL"))
    assert (status, out) == (2, b"")
    assert "puzzle.txt, line 3: this row has 3 cells" in err


@pytest.mark.parametrize(("flag", "start"), [("--version", b"wordsearch 1."), ("--help", b"usage: wordsearch")])
def test_help_and_version(flag, start):
    assert run(flag)[1].startswith(start)


@posix_only
def test_a_closed_pipe_ends_quietly(files):
    with subprocess.Popen([*COMMAND, *files("A", sized(["A" * 200] * 200))], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("name", "status"), [(None, 141), ("a?b.txt", 1)])
def test_so_does_one_on_windows_where_a_bad_name_is_the_same_error(files, name, status):
    fail = f"def fail(*_): sys.platform = 'win32'; raise OSError(22, 'Invalid argument', {name!r})"
    code = f"import sys, solver.cli.command as c\n{fail}\nc.write = fail; sys.exit(c.run_command(None))"
    assert subprocess.run([sys.executable, "-c", code, *files("A", "1 1\nA")], **PIPES).returncode == status


@posix_only
def test_ctrl_c_ends_quietly():
    def allow_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(COMMAND, preexec_fn=allow_interrupts, **PIPES) as process:
        process.stderr.read(5)
        process.send_signal(signal.SIGINT)
        assert (b"Traceback" in process.stderr.read(), process.wait()) == (False, 130)


@pytest.mark.parametrize(("on_terminal", "shown"), [(True, "\rSearching\r         \r"), (False, "")])
def test_progress_shows_only_on_a_terminal(monkeypatch, capsys, on_terminal, shown):
    monkeypatch.setattr(dialogue, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    status = dialogue.StatusLine()
    status.show("Searching")
    status.close()
    assert capsys.readouterr().err == shown
