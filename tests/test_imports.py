"""Which part of the program may import which."""

import ast
from importlib.util import resolve_name

import pytest

from tests.helpers import ROOT


def imports_in(source, package):
    """Yield the full name of all that the source imports, in its functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(folder):
    """Return each import in the folder and below it, as the file and the full name."""
    paths = [path.relative_to(ROOT) for path in sorted((ROOT / folder).rglob("*.py"))]
    assert paths
    return [
        (path.as_posix(), name)
        for path in paths
        for name in imports_in((ROOT / path).read_text("utf-8"), ".".join(path.parent.parts))
    ]


def is_within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def modules_of(folder):
    """Return the full names of the folder's modules and folders, without its `__init__`."""
    paths = [path for path in (ROOT / folder).iterdir() if not path.name.startswith("__")]
    return [f"{folder.replace('/', '.')}.{path.stem}" for path in paths]


def test_every_way_of_importing_is_seen():
    source = "import a.b as c\nfrom d import e\ndef f():\n    from ..g import h\n    from . import i"
    assert list(imports_in(source, "top.low")) == ["a.b", "d.e", "top.g.h", "top.low.i"]


def test_the_store_imports_nothing_that_stands_above_it():
    above = [
        (path, name)
        for path, name in imports_of("webapp/storage")
        if is_within(name, "webapp", "flask", "werkzeug") and not is_within(name, "webapp.storage")
    ]
    assert above == []


def test_the_conversion_of_old_records_imports_nothing_of_the_program():
    names = [name for path, name in imports_of("webapp/storage") if path.endswith("/old_records.py")]
    assert names
    assert [name for name in names if is_within(name, "solver", "webapp")] == []


@pytest.mark.parametrize("folder", ["solver/search", "solver/making", "solver/reading"])
def test_the_web_app_uses_a_folder_through_its_init(folder):
    inside = modules_of(folder)
    assert [(path, name) for path, name in imports_of("webapp") if is_within(name, *inside)] == []


def test_the_solver_knows_nothing_of_the_web_app():
    assert [(path, name) for path, name in imports_of("solver") if is_within(name, "webapp", "flask")] == []


def test_the_readers_back_end_imports_no_front_end():
    front_ends = [f"solver.reading.{name}" for name in ("text", "documents", "pdf", "pictures", "placed", "strict")]
    imports = imports_of("solver/reading/assemble")
    assert [(path, name) for path, name in imports if is_within(name, *front_ends)] == []
