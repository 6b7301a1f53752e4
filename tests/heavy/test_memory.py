"""The server's memory under a class's worth of large worlds."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread

import psutil
import pytest

from tests.server import explorer_server, link
from tests.student import Student, megabytes
from tests.worlds import scattered

# The allocators keep about 50 MB of a class's traffic. Eight visitors' results, if kept, are over 300.
RESIDUE_MB = 100


def large(seed):
    return link(scattered(100, 100, seed, slip=0.2))


@contextmanager
def class_of(server, links):
    with ThreadPoolExecutor(len(links)) as pool:
        students = list(pool.map(lambda each: Student(server.url, each), links))
        try:
            yield students, pool
        finally:
            for student in students:
                student.socket.close()


@pytest.fixture
def server():
    """Fails the test if the server passes 1 GB, or keeps the memory after everybody has left."""
    with explorer_server() as process:
        with Student(process.url, large(0)):
            start, samples, stop = megabytes(process), [], Event()

        def watch():
            while not stop.wait(0.1):
                samples.append(megabytes(process))

        Thread(target=watch, daemon=True).start()
        yield process
        stop.set()
        for _ in range(120):
            if megabytes(process) < start + RESIDUE_MB:
                break
            time.sleep(1)
        print(f"MB at the start {start:.0f}, at most {max(samples):.0f}, at the end {megabytes(process):.0f}")
        assert max(samples) < 1000
        assert megabytes(process) < start + RESIDUE_MB


def test_waves_of_visitors_with_large_worlds_of_their_own(server):
    for wave in range(3):
        with class_of(server, [large(1 + 8 * wave + n) for n in range(8)]) as (students, _):
            assert all(student.form["values"]["rows"] == "100" for student in students)


def test_thirty_different_large_worlds_at_once(server):
    with class_of(server, [large(n) for n in range(1, 31)]) as (students, _):
        assert all(student.send(kind="undo")["outline"]["rows"] == 100 for student in students)


def test_thirty_visitors_with_one_link_and_ten_exports(server):
    with class_of(server, [large(1)] * 30) as (students, pool):
        assert psutil.Process(server.pid).num_threads() < 50
        sizes = set(pool.map(lambda student: student.export("csv"), students[:10]))
        assert len(sizes) == 1
        assert sizes.pop() > 20_000_000
