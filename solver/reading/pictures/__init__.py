"""Reads a photo, a screenshot or a PDF. Imported only when one arrives, since it needs the extra `scan`."""

from solver import limits
from solver.reading.page.word_bank import word_bank
from solver.reading.pdf.document import open_pdf
from solver.reading.pdf.pages import read_pages
from solver.reading.pictures.leaves import Known, TextPages, enlarged
from solver.reading.pictures.loading import as_jpeg, load_page
from solver.reading.pictures.text import read_whole_page
from solver.reading.results import WordList
from solver.reading.text.evidence import Evidence
from solver.reading.text.words import checked

__all__ = ["read_pages", "read_picture_list", "reduced_page"]


def read_picture_list(data: bytes, kind: str, evidence: Evidence) -> WordList:
    """Return the list in a file of its own: that of every page with words of the grid, or else of the first."""
    if kind == "PDF":
        with open_pdf(data) as pdf:
            count, pages = pdf.pages, TextPages(pdf, Known())
            texts = [pages.captions(number + 1) for number in range(min(count, limits.LIST_PAGES.most))]
    else:
        count, texts = 1, [(read_whole_page(enlarged(load_page(data, kind, 1))[0]), True)]
    read = [word_bank(captions, None, evidence, is_recognised) for captions, is_recognised in texts]
    lists = [listed for listed in read if evidence.found(listed.words)] or read[:1]
    is_cut = count > limits.LIST_PAGES.most
    note = f"It has {count:,} pages, and a list is read from the first {limits.LIST_PAGES} only."
    return WordList(
        checked(word for listed in lists for word in listed.words),
        notes=(note,) if is_cut else (),
        doubtful_words=tuple(dict.fromkeys(word for listed in lists for word in listed.doubtful_words)),
        doubtful_list=is_cut or any(listed.doubtful_list for listed in lists),
    )


def reduced_page(data: bytes, kind: str, number: int) -> bytes:
    """Return the page as a JPEG without metadata, still sharp enough to be read."""
    return as_jpeg(load_page(data, kind, number))
