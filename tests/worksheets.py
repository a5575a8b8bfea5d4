"""Makes seeded worksheets whose grid and list are known, and writes each as one kind of file."""

import csv
import io
import random
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from tests import documents
from tests.drawing import pdf
from tests.helpers import hide


class Wording(NamedTuple):
    title: str  # some of its words are in the list too
    blanks: str
    instruction: str
    heading: str
    footers: list[str]
    words: str


WORDINGS = [
    Wording(
        "Sun and Moon",
        "Pupil ____________  Class ______",
        "Look across, down and backwards.",
        "Hidden Words",
        ["Sheet 3 of 8", "Well done, you found them all!"],
        "SUN,MOON,COMET,ORBIT,IO,NEBULA,PLANET,RED GIANT,CRATER,ECLIPSE,VENUS,GALAXY",
    ),
    Wording(
        "Brot und Butter",
        "Klasse: ______  Datum: __________",
        "Kreise alle versteckten Begriffe ein!",
        "Gesucht wird",
        ["Seite 2", "Schreibe zu jedem Begriff einen Satz."],
        "Brot,Butter,Ei,Honig,Kaffee,Teller,Messer,Milch,Apfel,Quark,Tasse,Gabel",
    ),
    Wording(
        "El mar y la playa",
        "Nombre: ______________",
        "¿Puedes encontrarlas todas en la sopa?",
        "Busca estas:",
        ["Hoja 4", "© 2025 Colegio del Puerto"],
        "mar,playa,ola,arena,concha,barco,faro,pez espada,isla,gaviota,pulpo,ancla",
    ),
    Wording(
        "Fiets en Trein",
        "Naam ..............",
        "Streep door wat je gevonden hebt.",
        "Zoeklijst",
        ["Werkblad 12", "Veel plezier met het zoeken!"],
        "FIETS,TREIN,TRAM,VEERBOOT,BUS,SPOOR,HALTE,KAARTJE,BRUG,OV,TUNNEL,STATION",
    ),
    Wording(
        "Kolory jesieni",
        "Uczennica: ___________",
        "Odszukaj ukryte wyrazy i zaznacz je.",
        "Lista wyrazów",
        ["Strona 1 z 2", "www.example.org"],
        "KOLORY,KASZTAN,DESZCZ,GRZYB,WIATR,PARASOL,DYNIA,KALOSZE,LAS,ORZECH,KLON,BABIE LATO",
    ),
]


class Worksheet(NamedTuple):
    rows: list[str]
    words: list[str]
    blocks: list[str | list[list[str]]]  # paragraphs and tables


def worksheet(seed):
    chance = random.Random(seed)
    wording = chance.choice(WORDINGS)
    words = chance.sample(wording.words.split(","), chance.randint(7, 12))
    hidden = chance.choice([words, words, words[1:], words[:-1], words[:-2]])
    rows = hide(sorted(hidden, key=len, reverse=True), chance.randint(11, 14), chance.randint(11, 14), seed)

    def sometimes(*texts):
        return [text for text in texts if chance.random() < 0.6]

    opening = sometimes(wording.title, wording.blanks, wording.instruction)
    grid = _numbered(rows) if chance.random() < 0.2 else [list(row) for row in rows]
    heading, entries = sometimes(wording.heading), _marked(words, chance.choice(["", "", "{}. ", "{}) ", "• "]))
    place = chance.choice(["above", "below", "below", "left", "right"])
    if place in ("above", "below"):
        listed = [*heading, _in_columns(entries, chance.randint(1, 4))]
        body = [*listed, grid] if place == "above" else [grid, *listed]
    else:
        body = [_side_by_side(grid, [*heading, *entries], place, chance.randint(-2, 2), chance.randint(0, 2))]
    return Worksheet(rows, words, [*opening, *body, *sometimes(chance.choice(wording.footers))])


def _numbered(rows):
    top = ["", *map(str, range(1, len(rows[0]) + 1))]
    return [top, *([str(number), *row] for number, row in enumerate(rows, 1))]


def _marked(words, marker):
    return [marker.format(number) + word for number, word in enumerate(words, 1)]


def _in_columns(entries, count):
    height = -(-len(entries) // count)
    columns = [entries[start : start + height] for start in range(0, len(entries), height)]
    return [list(row) for row in zip_longest(*columns, fillvalue="")]


def _side_by_side(grid, column, place, rows_lower, gap):
    blank = [""] * len(grid[0])
    grid, column = [blank] * -rows_lower + grid, [""] * rows_lower + column
    table = []
    for cells, text in zip_longest(grid, column):
        if place == "left":
            table.append([text or "", *[""] * gap, *(cells or blank)])
        else:
            table.append([*(cells or blank), *[""] * gap, text or ""])
    return table


def _spaced(blocks):
    """Return the blocks with an empty paragraph after each table."""
    return [part for block in blocks for part in ([block] if isinstance(block, str) else [block, ""])]


def _sheet_rows(blocks):
    rows = [row for block in blocks for row in ([[block], []] if isinstance(block, str) else [*block, []])]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _delimited(delimiter, blocks):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(_sheet_rows(blocks))
    return file.getvalue().encode()


def _draw(canvas, blocks):
    canvas.setFont("Helvetica", 11)
    y = 760
    for block in blocks:
        rows = [[block]] if isinstance(block, str) else block
        widths = [120 if max(map(len, column)) > 2 else 20 for column in zip(*rows, strict=True)]
        for row in rows:
            for index, text in enumerate(row):
                x = 40 + sum(widths[:index])
                if widths[index] > 20:
                    canvas.drawString(x + 12, y, text)
                else:
                    canvas.drawCentredString(x + 10, y, text)
            y -= 18
        y -= 18


WRITERS = {
    "tabs": partial(_delimited, "\t"),
    "commas": partial(_delimited, ","),
    "semicolons": partial(_delimited, ";"),
    "xlsx": lambda blocks: documents.xlsx([_sheet_rows(blocks)]),
    "docx": lambda blocks: documents.docx(_spaced(blocks)),
    "odt": lambda blocks: documents.odt(_spaced(blocks)),
    "html": documents.html,
    "pdf": lambda *pages: pdf(*(partial(_draw, blocks=blocks) for blocks in pages)),
}
