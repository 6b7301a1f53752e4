"""The Firefox on PATH, driven over WebDriver BiDi. Playwright can drive only a build of its own."""

import base64
import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.server import free_port

# With no look-ups it reaches only this computer, by number.
PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("intl.accept_languages", "en-GB");\n'
PATIENCE_SECONDS = 90


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url, size, first_script):
        self.call("script.addPreloadScript", functionDeclaration=f"() => {{ {first_script} }}")
        self.call(
            "browsingContext.setViewport",
            context=self.context,
            viewport={"width": size[0], "height": size[1]},
        )
        self.call("browsingContext.navigate", context=self.context, url=url, wait="interactive")

    def value(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        outcome = self.call(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def box(self, selector):
        """Of the element, once there is a visible one."""
        script = f"[...document.querySelectorAll({json.dumps(selector)})].find((each) => each.checkVisibility())?.getBoundingClientRect()"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (box := self.value(script)):
            assert time.monotonic() < deadline, f"no {selector}; errors: {self.errors}"
            time.sleep(0.1)
        return box

    def click(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def type(self, keys):
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        self.call(
            "input.performActions",
            context=self.context,
            actions=[{"type": device, "id": device, "actions": actions}],
        )

    def screenshot(self, path):
        path.write_bytes(
            base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.context)["data"])
        )


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(PREFERENCES)
    program, port = shutil.which("firefox-esr") or "firefox", free_port()
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port",
        str(port),
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("WebDriver BiDi listening" in line for line in process.stderr), "Firefox did not start"
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
