"""Uses a report of 300 findings in Chromium, with a mouse and a keyboard.

browse.py grow STATE NEW-STATE    makes that many findings of a state's first
browse.py use PAGE BROWSER...     fails unless the page works
"""

import json
import os
import pathlib
import subprocess
import sys

PROPERTIES = ["valid", "crash", "same-result"]


def grow(source, target):
    state = json.load(open(source))
    first = state["findings"][0]
    state["findings"] = [
        dict(
            first,
            property=PROPERTIES[number % 3],
            severity="error",
            status="new" if number % 2 else "known",
            pattern=f"ns::Pattern{number % 150}",
            site=f"ns::Pattern{number % 150}",
            id_pass=f"pass-{number // 30}",
            **{"pass": f"pass-{number // 30}"},
        )
        for number in range(300)
    ]
    json.dump(state, open(target, "w"))


class Browser:
    """Speaks the DevTools protocol over the descriptors 3 and 4."""

    def __init__(self, command):
        self.process = subprocess.Popen(
            ["sh", "-c", '"$@" --remote-debugging-pipe 3<&0 4>&1 >&2', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.events, self.unread, self.calls, self.session = [], b"", 0, {}
        page = self.call("Target.createTarget", url="about:blank")
        self.call(
            "Browser.grantPermissions",
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(domain + ".enable")
        self.call("Page.bringToFront")

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.process.stdout.fileno(), 1 << 16)
            assert more, "the browser has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            assert message["method"] != "Page.javascriptDialogOpening"
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = dict(id=self.calls, method=method, params=params, **self.session)
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, url):
        loads = len(self.heard("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        while len(self.heard("Page.loadEventFired")) == loads:
            self.receive()

    def value(self, expression):
        reply = self.call(
            "Runtime.evaluate",
            expression=expression,
            returnByValue=True,
            awaitPromise=True,
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def on(self, selector, code):
        return self.value(f"(it => {code})(document.querySelector({selector!r}))")

    def click(self, selector):
        self.on(selector, "it.scrollIntoView({block: 'center'})")
        box = self.on(selector, "it.getClientRects()[0].toJSON()")
        for kind in ("mousePressed", "mouseReleased"):
            self.call(
                "Input.dispatchMouseEvent",
                type=kind,
                x=box["x"] + box["width"] / 2,
                y=box["y"] + box["height"] / 2,
                button="left",
                clickCount=1,
            )

    def choose(self, name, text):
        """Typing in a closed list selects the entry that begins so."""
        self.on(f"select[name={name}]", "it.focus()")
        for letter in text:
            self.call("Input.dispatchKeyEvent", type="char", text=letter)

    def column(self, index):
        return self.on(
            "#findings tbody",
            "[...it.rows].filter(row => row.checkVisibility())"
            f".map(row => row.cells[{index}].textContent)",
        )


def use(page, *command):
    url = pathlib.Path(page).resolve().as_uri()
    browser = Browser(command)
    browser.open(url)

    # One pattern in two passes is one group.
    assert len(browser.column(0)) == 150
    assert browser.column(0)[0] == "wrong-result" and browser.column(1)[0] == "new"
    browser.click("input[name=grouped]")
    assert len(browser.column(0)) == 300

    browser.click("th:nth-child(1) button")
    assert browser.column(0)[::100] == ["wrong-result", "crash", "invalid-ir"]
    browser.click("th:nth-child(1) button")
    assert browser.column(0)[0] == "invalid-ir"
    browser.click("th:nth-child(4) button")
    assert browser.column(3)[::2] == [f"Pattern{number}" for number in range(150)]

    browser.choose("severity", "crash")
    assert browser.column(0) == ["crash"] * 100
    browser.choose("status", "new")
    assert browser.column(1) == ["new"] * 50
    browser.choose("pass", "pass-3")
    assert browser.column(2) == ["pass-3"] * 5
    browser.choose("pattern", "Pattern97")
    assert browser.column(3) == ["Pattern97"]

    browser.click("#findings tr:not([hidden]) a")
    link = browser.value("location.href")
    assert browser.on(":target", "it.open && it.innerText.includes('Pattern97')")
    browser.click(":target button.copy")
    copied = browser.value("navigator.clipboard.readText()")
    assert copied.startswith("# `lower-pair`") and "<script>alert(1)" in copied

    browser.open("about:blank")
    browser.open(link)
    assert browser.on(":target", "it.open && it.innerText.includes('Pattern97')")
    browser.click("input[name=text]")
    browser.call("Input.insertText", text="pattern149")
    assert browser.column(3) == ["Pattern149"]

    for sent in browser.heard("Network.requestWillBeSent"):
        assert sent["request"]["url"].startswith((url, "data:")), sent
    assert not browser.heard("Runtime.exceptionThrown")
    assert not browser.heard("Log.entryAdded"), browser.heard("Log.entryAdded")
    browser.session = {}
    browser.call("Browser.close")
    browser.process.wait()


{"grow": grow, "use": use}[sys.argv[1]](*sys.argv[2:])
