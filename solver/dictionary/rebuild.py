"""Rebuilds the English lists and LICENSE from Debian's wamerican and wbritish: python -m solver.dictionary.rebuild"""

import re
import shutil
from pathlib import Path

from solver.dictionary import FILE, FURTHER_FILE

AMERICAN, BRITISH = (Path(f"/usr/share/dict/{name}-english") for name in ("american", "british"))
NOTICE = Path("/usr/share/doc/wamerican/copyright")


def main() -> None:
    american, british = AMERICAN.read_text("utf-8"), BRITISH.read_text("utf-8")
    plain = set(re.findall(r"^[a-z]+$", american, re.MULTILINE))
    every = {word.lower() for word in (american + british).split() if not word.endswith("'s")}
    for file, words in {FILE: plain, FURTHER_FILE: every - plain}.items():
        file.write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8")
    shutil.copyfile(NOTICE, FILE.with_name("LICENSE"))


if __name__ == "__main__":
    main()
