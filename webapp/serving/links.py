"""Addresses that are meant for another device."""

from typing import Literal, NamedTuple
from urllib.parse import urljoin, urlsplit

import segno
from flask import request

from webapp.serving.gate import is_admitted
from webapp.serving.guards import is_loopback
from webapp.serving.phones import own_phones


class Link(NamedTuple):
    url: str
    reach: Literal["anyone", "same network", "admitted phones", "this computer"]

    @property
    def code(self) -> segno.QRCode:
        return segno.make_qr(self.url)


def link_for_others(path: str) -> Link:
    if (phones := own_phones()) and (url := phones.url_of(path)):
        return Link(url, "same network")
    url = urljoin(request.host_url, path)
    if is_admitted():  # only the computer hands out its secret
        return Link(url, "admitted phones")
    return Link(url, "this computer" if is_loopback(urlsplit(url).hostname or "") else "anyone")
