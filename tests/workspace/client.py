"""Speaks the stage's side of the protocol, with no browser and no server."""

import json

from explorer.views.packet import pack
from explorer.workspace.protocol import answer
from explorer.workspace.workspace import Workspace


class Client:
    def __init__(self, address="", **options):
        self.workspace, self.number, self.direction = Workspace(**options), 0, 0
        self.view, self.at = {}, {"k": -1}
        self.edit("open", address=address.lstrip("#"))

    def replies(self, action, **request):
        request = json.loads(json.dumps({"action": action, "view": self.view, "at": self.at} | request))
        replies = [reply for reply in answer(self.workspace, request) if reply]
        for reply in replies:
            pack(reply)  # which raises for what cannot be sent
        return replies

    def ask(self, action, **request):
        """All the replies as one."""
        return {name: value for reply in self.replies(action, **request) for name, value in reply.items()}

    def edit(self, kind, **edit):
        self.number += 1
        edits = [{"kind": kind, "number": self.number, **edit}]
        self.reply = self.ask("sync", edits=edits, known={"direction": self.direction})
        assert "failure" not in self.reply, self.reply
        direction = self.reply.get("direction", {})
        self.direction, self.at = direction.get("number", self.direction), direction.get("at", self.at)
        self.view = self.reply["view"]
        return self.reply

    def set(self, **values):
        for name, value in values.items():
            self.edit("set", name=name, value=value)

    def paint(self, brush, *cells, value=None, stroke=None):
        return self.edit("paint", brush=brush, cells=cells, value=value, stroke=stroke)

    def look(self, k=-1, **view):
        self.view, self.at = self.view | view, {"k": k}
        return self.ask("sync", known={"direction": self.direction})

    def export(self, kind, **request):
        replies = self.replies("export", kind=kind, **request)
        return b"".join(reply["part"].tobytes() for reply in replies if "part" in reply)

    @property
    def experiment(self):
        return self.workspace.experiment

    @property
    def map(self):
        return self.reply["workspace"]["outline"]["map"].replace("\n", " ")

    @property
    def form(self):
        return self.reply["workspace"]["form"]
