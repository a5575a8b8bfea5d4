"""Rebuilds the English lists and LICENSE from Debian's wamerican and wbritish: python -m solver.dictionary.rebuild"""

import re
import shutil
from pathlib import Path

from solver.dictionary import FOLDER

AMERICAN, BRITISH = (Path(f"/usr/share/dict/{name}-english") for name in ("american", "british"))
NOTICE = Path("/usr/share/doc/wamerican/copyright")


def main() -> None:
    american, british = AMERICAN.read_text("utf-8"), BRITISH.read_text("utf-8")
    plain = set(re.findall(r"^[a-z]+$", american, re.MULTILINE))
    every = {word.lower() for word in (american + british).split() if not word.endswith("'s")}
    for name, words in {"words.txt": plain, "further.txt": every - plain}.items():
        Path(FOLDER, name).write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8")
    shutil.copyfile(NOTICE, Path(FOLDER, "LICENSE"))


if __name__ == "__main__":
    main()
