"""The stage's HTTP routes, served by Streamlit's own server beside the page.

They spare strokes and playback a script rerun. Each request names its desk by the key that only
that visitor's page was given.
"""

import json
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from contextvars import copy_context
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from explorer.model import limits
from explorer.solver.progress import watcher
from explorer.text import InputError, Phrase
from explorer.views.frames import WINDOW_FRAMES, window
from explorer.views.view import Position, View
from explorer.workspace import assets
from explorer.workspace.desk import DESKS, Desk
from explorer.workspace.exports import animation, export
from explorer.workspace.jobs import UnfinishedError
from explorer.workspace.packet import pack
from explorer.workspace.sharing import share
from explorer.workspace.sync import progress, solution_on, sync

MOST_REQUEST_BYTES = 3_000_000
MOST_PICTURE_BYTES = 80_000_000

_log = logging.getLogger(__name__)


def routes(listening_on: Callable[[], str]) -> list[Route]:
    def answer(desk: Desk, action: str, body: bytes, query: Mapping[str, str]) -> dict[str, Any]:
        if action == "gif":
            return animation(body, limits.whole("delay", int(query["delay"]), 20, 2000))
        request = json.loads(body)
        if action == "share":
            return share(desk, request["page"], request["view"], listening_on())
        return {"sync": sync, "frames": _frames, "export": export}[action](desk, request)

    def respond(desk: Desk, action: str, body: bytes, query: Mapping[str, str]) -> bytes:
        try:
            return pack(copy_context().run(answer, desk, action, body, query))
        except UnfinishedError as unfinished:
            return pack(progress(unfinished, desk.language))
        except InputError as error:
            return pack({"failure": error.phrase.text(desk.language)})
        except Exception:
            _log.exception("The stage's %s request failed", action)
            return pack({"failure": Phrase("error.bad_request").text(desk.language)})

    async def serve_desk(request: Request) -> Response:
        desk, action = DESKS.get(request.path_params["desk"]), request.path_params["action"]
        if desk is None:
            return Response(status_code=410)
        most = MOST_PICTURE_BYTES if action == "gif" else MOST_REQUEST_BYTES
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    return _packet(pack({"failure": Phrase("error.large_request").text(desk.language)}))
        except ClientDisconnect:
            return Response(status_code=400)
        return _packet(await run_in_threadpool(respond, desk, action, bytes(body), request.query_params))

    # Any prefix matches, so the routes follow Streamlit's server.baseUrlPath.
    return [
        Route("/{base:path}gridworld/desk/{desk}/{action}", serve_desk, methods=["POST"]),
        Route("/{base:path}gridworld/web/{stamp}/{name}", _serve_asset),
    ]


def _frames(desk: Desk, request: Mapping[str, Any]) -> dict[str, Any]:
    with desk.lock:
        if desk.version != request["version"]:
            return {"frames": []}
        experiment = desk.experiment

    def give_way(_task: str, _done: int) -> None:
        if desk.version != request["version"]:
            raise CancelledError

    watcher.set(give_way)
    view, start = View.parse(request["view"]), Position.parse(request["at"])
    stride = limits.whole("stride", request["stride"], 1, limits.MAX_ITERATIONS)
    count = limits.whole("count", request["count"], 1, WINDOW_FRAMES)
    try:
        return {"frames": window(solution_on(desk, experiment), view, desk.language, start, stride, count)}
    except CancelledError:
        return {"frames": []}


def _packet(content: bytes) -> Response:
    # Naming an encoding keeps Streamlit from compressing megabytes of frames, which costs more than it saves.
    return Response(content, media_type="application/octet-stream", headers={"Content-Encoding": "identity"})


def _serve_asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in (assets.STAGE, assets.PLOTLY):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(assets.compressed(name), media_type="text/javascript", headers=headers)
