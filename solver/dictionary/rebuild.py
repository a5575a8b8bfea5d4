"""Rebuilds words.txt and LICENSE from Debian's wamerican package: python -m solver.dictionary.rebuild"""

import re
import shutil
from pathlib import Path

from solver.dictionary import FILE

SOURCE = Path("/usr/share/dict/american-english")
NOTICE = Path("/usr/share/doc/wamerican/copyright")


def excluded() -> re.Pattern[str]:
    lines = FILE.with_name("excluded.txt").read_text("ascii").splitlines()
    return re.compile("|".join(pattern for line in lines if not line.startswith("#") for pattern in line.split()))


def main() -> None:
    unwanted = excluded()
    lower_case = re.findall(r"^[a-z]+$", SOURCE.read_text("utf-8"), re.MULTILINE)
    FILE.write_text("".join(f"{word}\n" for word in sorted(lower_case) if not unwanted.fullmatch(word)), "ascii")
    shutil.copyfile(NOTICE, FILE.with_name("LICENSE"))


if __name__ == "__main__":
    main()
