"""What the routes that send a file share."""

import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from functools import partial
from urllib.parse import quote

from flask import Response

from solver import limits
from solver.cells import each_cell, is_letter
from solver.formats import FORMATS
from solver.paper.choices import Printing
from webapp.forms import flag
from webapp.result.exports import Records, write_faults, write_pdf
from webapp.result.sizes import size_of
from webapp.serving.workload import workload


def written_whole(records: Records, format: str, printing: Printing, unread: Mapping[int, str]) -> Iterator[bytes]:
    """Return these puzzles as `pdf` or `faults`, which a worker writes from start to end."""
    if format == "pdf":
        return written_pdf(records, printing, photos={})
    data = workload().run(partial(write_faults, records, unread), _size(records))
    return workload().finished_download(byte_order_mark() + data)


def written_pdf(records: Records, printing: Printing, photos: Mapping[int, bytes]) -> Iterator[bytes]:
    job = partial(write_pdf, records, printing, photos)
    return workload().finished_download(workload().draw(job, _size(records), photos.values(), limits.PRINTING))


def _size(records: Records) -> int:
    return sum(size_of(record.puzzle) for record in records.values())


def byte_order_mark() -> bytes:
    """Return the mark, if it is asked for. Without it, Excel reads a CSV in the computer's code page."""
    return BOM_UTF8 if flag("bom") else b""


def as_download(chunks: Iterator[bytes], format: str, title: str) -> Response:
    return attached(Response(chunks, mimetype=FORMATS[format].media_type), title, FORMATS[format].suffix)


def attached(response: Response, title: str, suffix: str) -> Response:
    """Return the response as a file to save, named in ASCII and, if that differs, in the title's own letters."""
    own = "-".join("".join(cell if is_letter(cell) else " " for cell in each_cell(title.lower())).split())[:60]
    plain = unicodedata.normalize("NFKD", own).encode("ascii", "ignore").decode().strip("-")
    names = {"filename": f"{plain or 'word-search'}.{suffix}"}
    if own != plain:
        names["filename*"] = f"UTF-8''{quote(own)}.{suffix}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response
