"""Fills in and sends a page's forms, as a browser without JavaScript would."""
from urllib.parse import urljoin

import html5lib


class Page:
    """`send(method, url, data)` returns the status, the final URL and the HTML."""

    def __init__(self, send, url, method="get", data=None):
        self.send = send
        self._load(method, url, data)

    def _load(self, method, url, data):
        self.status, self.url, self.html = self.send(method, url, data)
        self.tree = html5lib.parse(self.html, namespaceHTMLElements=False)
        return self

    @property
    def text(self):
        return " ".join(" ".join(self.tree.itertext()).split())

    @property
    def outcome(self):
        return " ".join(
            " ".join(self.tree.find(".//*[@id='outcome']").itertext()).split()
        )

    def form(self, button=None):
        forms = [f for f in self.tree.iter("form") if f.get("method") == "post"]
        forms.sort(key=lambda form: form.get("id") != "live")
        holders = (
            f for f in forms if any(b.get("value") == button for b in f.iter("button"))
        )
        return next(holders, forms[0]) if button else forms[0]

    def values(self, button=None):
        values = {}
        for field in self.form(button).iter():
            name, value = field.get("name"), field.get("value", "")
            if field.tag == "select":
                options = sorted(
                    field, key=lambda option: option.get("selected") is None
                )
                value = options[0].get("value", options[0].text)
            elif field.tag == "textarea":
                value = field.text or ""
            elif field.tag != "input" or (
                field.get("type") in ("radio", "checkbox")
                and field.get("checked") is None
            ):
                continue
            if name:
                values.setdefault(name, []).append(value)
        return values

    def submit(self, changes=(), act=None, name="act"):
        data = self.values(act) | dict(changes) | ({name: act} if act else {})
        self.last = ("post", urljoin(self.url, self.form(act).get("action", "")), data)
        return self._load(*self.last)

    def agree(self):
        """Says yes on the page that asks whether one is sure."""
        assert self.tree.find(".//*[@id='agree']") is not None, self.text
        return self.submit()

    def press(self, id, changes=()):
        return self.submit(changes, self.tree.find(f".//*[@id='{id}']").get("value"))

    def repeat(self):
        return self._load(*self.last)

    def undo(self):
        return self.press("undo")

    def undo_latest(self):
        """On a History page."""
        number = self.tree.find(".//button[@name='number']").get("value")
        return self.submit(act=number, name="number")
