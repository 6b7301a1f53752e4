"""Thirty visitors on loopback. They speak the page's protocol, as thirty browsers would time only Chromium."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.benchmarks.common import ms, times
from tests.server import explorer_server, link
from tests.worlds import scattered

PERIOD, STROKES = 3, 40


class Student:
    def __init__(self, socket, host):
        self.socket, self.http, self.edits = socket, HTTPConnection(host), 0
        self.run_script()

    def run_script(self):
        request = BackMsg()
        request.rerun_script.query_string = ""
        self.socket.send(request.SerializeToString())
        while (message := ForwardMsg.FromString(self.socket.recv())).WhichOneof("type") != "script_finished":
            if data := message.delta.new_element.bidi_component.json:
                self.desk = json.loads(data)["desk"]

    def edit(self, **edit):
        """Returns the reply that has the results."""
        self.edits += 1
        request = {
            "edits": [edit | {"number": self.edits}],
            "view": {},
            "at": {"k": -1},
            "ticket": self.edits,
            "cue": 9,
            "language": "en",
        }
        reply = {}
        while "scene" not in reply:
            self.http.request("POST", f"/gridworld/desk/{self.desk}/sync", json.dumps(request).encode())
            packet = self.http.getresponse().read()
            reply = json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])
            assert "scene" in reply or "progress" in reply, reply
        return reply


def paint_for_two_minutes(url, seed):
    """Each stroke's latency, and how many answers were for any map but this visitor's own."""
    pick, world, host = random.Random(seed), scattered(10, 10, seed), urlsplit(url).netloc
    latencies, wrong = [], 0
    with connect(f"ws://{host}/_stcore/stream", subprotocols=["streamlit"], proxy=None) as socket:
        student = Student(socket, host)
        student.edit(kind="open", address=link(world)[1:], first=True)
        student.run_script()
        for n in range(STROKES):
            time.sleep(pick.uniform(0, PERIOD) if n == 0 else max(PERIOD - latencies[-1], 0))
            cell = pick.choice([cell for cell in range(100) if world.rows[cell // 10][cell % 10] == "."])
            world = world.painted([divmod(cell, 10)], "X")
            start = time.perf_counter()
            reply = student.edit(kind="paint", brush="forbidden", cells=[cell], stroke=n)
            latencies.append(time.perf_counter() - start)
            wrong += reply["desk"]["outline"]["map"] != world.to_text()
            if reply["refresh"]:
                student.run_script()
    return latencies, wrong


def classroom(seed):
    alone = None
    for count in (1, 30):
        with explorer_server() as server, ThreadPoolExecutor(count) as pool:
            students = [pool.submit(paint_for_two_minutes, server.url, seed + n) for n in range(count)]
            memory = []
            for _ in range(4):
                time.sleep(PERIOD * STROKES / 4)
                memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            latencies, wrong = zip(*(student.result() for student in students), strict=True)
        slow = np.percentile(latencies, 95)
        alone = alone or slow
        yield {
            "Visitors": str(count),
            "95th percentile": f"{times(slow / alone)} ({ms(slow)})",
            "Lost or foreign strokes": f"{sum(wrong)} of {np.size(latencies):,}",
            "Server MB, every 30 s": ", ".join(f"{each:.0f}" for each in memory),
        }
