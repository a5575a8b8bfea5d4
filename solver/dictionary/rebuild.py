"""Rebuilds words.txt and LICENSE from Debian's wamerican package: python -m solver.dictionary.rebuild"""

import re
import shutil
from pathlib import Path

from solver.dictionary import FILE, is_rude

SOURCE = Path("/usr/share/dict/american-english")
NOTICE = Path("/usr/share/doc/wamerican/copyright")


def main() -> None:
    lower_case = re.findall(r"^[a-z]+$", SOURCE.read_text("utf-8"), re.MULTILINE)
    FILE.write_text("".join(f"{word}\n" for word in sorted(lower_case) if not is_rude(word)), "ascii")
    shutil.copyfile(NOTICE, FILE.with_name("LICENSE"))


if __name__ == "__main__":
    main()
