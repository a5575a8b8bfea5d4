"""Runs the named benchmarks, or all of them."""

import compileall
import importlib
import sys
import tempfile
from pathlib import Path

from tests.helpers import ROOT

NAMES = ["command", "exports", "hostile", "page", "load", "stalls", "pictures", "accuracy", "books", "making"]

if not set(sys.argv[1:]) <= set(NAMES):
    sys.exit(f"Choose from: {' '.join(NAMES)}")
for package in ("solver", "webapp"):  # as an installed copy is
    compileall.compile_dir(ROOT / package, quiet=1)
for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"tests.benchmarks.{name}")
    print(f"\n## {name}: {module.__doc__}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        module.benchmark(Path(folder))
