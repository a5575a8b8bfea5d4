"""The openly licensed fonts that puzzles are drawn in, by the Debian packages that hold them."""

import re
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont
from PIL import ImageFont

from solver.reading.pictures.loading import Array

# A package, and after a colon what the names of the files that are wanted begin with.
# The free twins of Arial, Helvetica, Times and Courier stand several times, as most puzzles are set in those.
_TRAINED = """
    fonts-liberation2 fonts-liberation2 fonts-liberation2:LiberationSans fonts-freefont-ttf fonts-freefont-ttf
    fonts-urw-base35:Nimbus fonts-urw-base35:NimbusSans fonts-urw-base35:URW fonts-urw-base35:(C059|P052)
    fonts-dejavu-core fonts-dejavu-core fonts-dejavu-extra:DejaVuS fonts-crosextra-carlito fonts-crosextra-caladea
    fonts-open-sans fonts-roboto-unhinted fonts-roboto-slab fonts-lato fonts-comic-neue fonts-cmu:cmun(rm|bx|ss|sx|tt)
    fonts-courier-prime fonts-inter fonts-paratype fonts-linuxlibertine:Lin.*_R fonts-sil-andika fonts-sil-gentiumplus
    fonts-sil-ezra fonts-ebgaramond:.*Regular fonts-cantarell fonts-quicksand fonts-comfortaa fonts-dosis
    fonts-league-spartan fonts-league-mono fonts-inconsolata fonts-firacode fonts-jetbrains-mono fonts-hack
    fonts-anonymous-pro fonts-manrope fonts-play fonts-oldstandard fonts-vollkorn fonts-noto-core:Noto(Sans|Serif)-
    fonts-noto-core:Noto(Sans|Serif)Hebrew fonts-noto-mono fonts-bebas-neue fonts-yanone-kaffeesatz fonts-adf-gillius
    fonts-adf-universalis fonts-adf-baskervald fonts-adf-verana fonts-tuffy fonts-opendyslexic fonts-humor-sans
    fonts-tomsontalks fonts-jura fonts-gfs-didot fonts-gfs-neohellenic fonts-b612 fonts-fantasque-sans fonts-oxygen
    fonts-sora fonts-averia-sans-gwf fonts-gnutypewriter fonts-national-park fonts-wine:tahoma fonts-lemonada
    fonts-ocr-b:OCRB.otf fonts-nanum fonts-staypuft fonts-dustin:([Dd]ustismo|Domestic) fonts-yusei-magic fonts-klee
    fonts-terminus fonts-sjfonts fonts-tlwg-purisa-ttf fonts-rufscript
    culmus:David culmus:Frank culmus:Miriam culmus:Nachlieli culmus:Keter culmus:Shofar
"""
_HELD_OUT = """
    fonts-clear-sans fonts-go fonts-cabin fonts-karla fonts-mononoki fonts-sil-charis fonts-cardo fonts-gfs-artemisia
    culmus:Hadasim culmus:Simple
"""
TRAINED, HELD_OUT = _TRAINED.split(), _HELD_OUT.split()
# Scripts and symbols that are not read, with the first and last code point of each.
UNREAD = {
    "fonts-noto-core:Noto(Sans|Naskh)Arabic": "بي",
    "fonts-noto-core:Noto(Sans|Serif)Devanagari": "अह",
    "fonts-noto-core:Noto(Sans|Serif)Thai": "กฮ",
    "fonts-noto-core:Noto(Sans|Serif)Georgian": "აჰ",
    "fonts-noto-core:Noto(Sans|Serif)Armenian": "ԱՖ",
    "fonts-noto-core:Noto(Sans|Serif)Tamil": "அஹ",
    "fonts-noto-core:NotoSansSymbols2": "■➿",
    "fonts-dejavu-core:DejaVuSans": "■➿",
    "fonts-liberation2": "#+",
    "fonts-vlgothic": "ぁヶ",
    "fonts-vlgothic:VL": "一龥",
    "fonts-nanum": "가힣",
}
_EM = 56  # pixels
_SLANTED = re.compile("Italic|Oblique|Ita|_R[BZ]?I|PT...?6F", re.IGNORECASE)
_FAINT = re.compile("Thin|Hairline|(Extra|Ultra)Light", re.IGNORECASE)


class Glyph(NamedTuple):
    """Lengths are in heights of the font's capitals, from the start of the baseline."""

    ink: Array
    left: float
    top: float
    width: float
    height: float
    advance: float


class Font:
    def __init__(self, path: Path) -> None:
        self._face = ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)
        self.characters = {chr(code) for code in TTFont(path, lazy=True).getBestCmap()}
        self.usage = 0.15 if _SLANTED.search(path.name) or _FAINT.search(path.name) else 1  # in puzzles
        self._capital = -self._face.getbbox("H", anchor="ls")[1] if "H" in self.characters else 0.65 * _EM
        self.glyph = cache(self._glyph)
        if "x" in self.characters and self.glyph("x").height > 0.92:  # its small letters are capitals
            self.characters = {character for character in self.characters if not character.islower()}

    def has(self, text: str) -> bool:
        return self.characters.issuperset(text) and self.glyph(text).ink.size > 0

    def _glyph(self, text: str) -> Glyph:
        mask, (left, top) = self._face.getmask2(text, "L", anchor="ls")
        x, y, right, bottom = mask.getbbox() or (0, 0, 0, 0)
        ink = np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])[y:bottom, x:right]
        lengths = (left + x, top + y, right - x, bottom - y, self._face.getlength(text))
        return Glyph(ink, *(length / self._capital for length in lengths))


@cache
def family(name: str, folder: Path) -> list[Font]:
    """Return the fonts of one of the entries above. Its package is downloaded into the folder, once."""
    package, _, beginning = name.partition(":")
    if not (folder / package).exists():
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "--extract", *folder.glob(f"{package}_*.deb"), folder / package], check=True)
    paths = sorted((folder / package).rglob("*.[ot]tf"))
    return [Font(path) for path in paths if re.match(beginning, path.name) and not path.is_symlink()]
