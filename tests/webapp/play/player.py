"""A visitor who plays."""

from urllib.parse import urlsplit

from tests.helpers import sized
from tests.webapp.visitor import Visitor

STATUS = "//*[@id='status']"
PETS = sized(["CATXW", "OQQQO", "WQQQC"]) + "cat\ncow\nemu"


class Player(Visitor):
    def __init__(self, client, address="/"):
        super().__init__(client)
        self.go(address)

    @property
    def path(self):
        return urlsplit(self.address).path

    @property
    def struck(self):
        return self.texts("//li[button[@aria-checked='true']]")

    @property
    def marked(self):
        return [(mark.get("data-word"), mark.get("data-hit")) for mark in self.html.xpath("//*[@data-hit]")]

    def reload(self):
        self.go(self.address)

    def move(self, **fields):
        """Send a move as the scripts do, and return the status."""
        response = self.client.post(f"{self.path}/move", data=fields, headers={"X-Requested-With": "sending.js"})
        assert response.status_code == 200, response.text
        self._show(response)
        self.address = response.headers["Content-Location"]
        return self.text(STATUS)

    def tick(self, word):
        self.press(f"Found {word}")

    def change(self, action, **fields):
        self.go(self.client.post(f"{self.path}/{action}?{urlsplit(self.address).query}", data=fields).location)
