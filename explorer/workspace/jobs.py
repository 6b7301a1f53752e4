"""Long computations, each in its own thread, that report progress and give way to newer ones."""

from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, wait
from threading import Lock, Thread
from time import monotonic
from typing import Any, TypeVar, cast

from explorer.solver.progress import watcher

# The browser asks several times a second. Silence this long means that it has gone.
_ABANDONED_SECONDS = 10

Result = TypeVar("Result")


class UnfinishedError(Exception):
    """The job goes on; ask again."""

    def __init__(self, task: str, done: int) -> None:
        self.task, self.done = task, done


class _Job:
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key = key
        self.future: Future[Any] = Future()
        self._progress = ("optimum", 0)
        self._reports: dict[str, int] = {}
        self.wanted_until = monotonic() + _ABANDONED_SECONDS
        Thread(target=self._run, args=(work,), daemon=True).start()

    def progress(self) -> tuple[str, int]:
        """Of the tasks that reported since the last look, always the same one, so that it can be read."""
        reports, self._reports = self._reports, {}
        self._progress = max(reports.copy().items(), default=self._progress)
        return self._progress

    def _run(self, work: Callable[[], object]) -> None:
        watcher.set(self._watch)
        try:
            self.future.set_result(work())
        except CancelledError:
            self.future.cancel()
        except Exception as error:  # raised again in the request that asks for the result
            self.future.set_exception(error)

    def _watch(self, task: str, done: int) -> None:
        self._reports[task] = done
        if monotonic() > self.wanted_until:
            raise CancelledError


class Lane:
    """Runs one job at a time. Asking for a different one cancels it."""

    def __init__(self) -> None:
        self._job: _Job | None = None
        self._lock = Lock()

    def result(self, key: Hashable, work: Callable[[], Result], patience: float) -> Result:
        with self._lock:
            job = self._job
            if job is None or job.key != key or job.future.cancelled():
                self.drop()
                job = self._job = _Job(key, work)
            job.wanted_until = monotonic() + _ABANDONED_SECONDS
        wait([job.future], patience)
        if not job.future.done() or job.future.cancelled():
            raise UnfinishedError(*job.progress())
        return cast(Result, job.future.result())

    def drop(self) -> None:
        job, self._job = self._job, None
        if job is not None:
            job.wanted_until = 0
