"""Uses the pages as a browser without scripts would, but through Flask's test client, which is far quicker."""

import io
from urllib.parse import urljoin

import lxml.html
from werkzeug.datastructures import MultiDict


def text_of(element):
    return " ".join(element.text_content().split())


def is_folded(element):
    return bool(element.xpath("ancestor::details[not(@open)]"))


class Visitor:
    """Starts on the upload page. `html` is the page that it is on, and `address` that page's address."""

    def __init__(self, client):
        self.client, self.address = client, "/"
        self.go("/")

    def go(self, address):
        self._show(self.client.get(urljoin(self.address, address), follow_redirects=True))

    def find(self, xpath):
        """Return the one element that matches."""
        found = self.html.xpath(xpath)
        assert len(found) == 1, f"{len(found)} elements match {xpath}"
        return found[0]

    def text(self, xpath):
        return text_of(self.find(xpath))

    def texts(self, xpath):
        return [text_of(element) for element in self.html.xpath(xpath)]

    def column(self, number):
        return self.texts(f"//*[@id='results']/tbody/tr/td[{number}]")

    def field(self, label):
        """Return the input, the choice or the text box whose label starts so."""
        found = self.find(f"//label[starts-with(normalize-space(), '{label}')]")
        return (
            self.html.get_element_by_id(found.get("for"))
            if found.get("for")
            else found.xpath(".//input | .//select")[0]
        )

    def choose(self, field, name, content):
        """Choose a file for the input of this name."""
        self.find(f"//input[@type='file'][@name='{field}']")
        self.files[field] = (io.BytesIO(content.encode() if isinstance(content, str) else content), name)

    def press(self, label):
        """Send the form that has this button, with whatever its fields now hold."""
        named = f"//button[normalize-space()='{label}' or @aria-label='{label}']"
        button = self.find(named)
        form = self.find(f"//form[@id='{button.get('form')}' or .{named}]")
        assert form.method == "POST"
        values = [(name, value.replace("\n", "\r\n")) for name, value in form.form_values()]  # as browsers do
        data = MultiDict([*values, *self.files.items()])
        if button.get("name"):
            data[button.get("name")] = button.get("value")
        action = urljoin(self.address, button.get("formaction") or form.action)
        response = self.client.post(action, data=data, follow_redirects=True)
        if response.mimetype != "text/html":  # a download leaves the page as it is
            return response
        return self._show(response)

    def solve(self, puzzle, words=None):
        self.choose("puzzle", "puzzle.txt", puzzle)
        if words:
            self.choose("words", "words.txt", words)
        self.press("Solve")

    def link(self, label):
        """Return the address of the link whose text or label starts so."""
        return self.find(f"//a[starts-with(normalize-space(), '{label}') or @aria-label='{label}']").attrib["href"]

    def follow(self, label):
        self.go(self.link(label))

    def download(self, label=None):
        """Return the response to a link, by default the main Download button."""
        return self.client.get(self.link(label) if label else self.find("//a[@id='download']").get("href"))

    def _show(self, response):
        self.address, self.html, self.files = response.request.url, lxml.html.fromstring(response.text), {}
        for box in self.html.iter("textarea"):
            box.value = box.value.removeprefix("\n")  # as browsers do
