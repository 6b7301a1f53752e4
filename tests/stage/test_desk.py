"""Edits, undo and jobs."""

import gc
import threading

import pytest

from explorer import Experiment, World
from explorer.model.presets import PRESETS
from explorer.solver.progress import report
from explorer.workspace import edits, sharing
from explorer.workspace.desk import DESKS, Desk
from explorer.workspace.history import History
from explorer.workspace.jobs import Lane, UnfinishedError

SMALL = Experiment(World.from_text("..\n.T"))


def test_undo_takes_back_a_whole_stroke_and_no_slider():
    history = History(SMALL)
    history.record(edits.paint(history.current, "wall", [0]), stroke="a")
    history.current = edits.configure(history.current, j=7)
    history.record(edits.paint(history.current, "wall", [1]), stroke="a")
    history.current = edits.configure(history.current, gamma=0.5)
    history.undo()
    assert history.current == edits.configure(SMALL, j=7, gamma=0.5)
    history.redo()
    assert (history.current.problem.to_text(), history.current.problem.gamma) == ("##\n.T", 0.5)


def test_undo_brings_back_a_presets_predecessor_with_its_rules():
    history = History(edits.configure(SMALL, slip=0.3))
    for name in ("sutton", "two_states"):
        history.record(edits.load(history.current, PRESETS[name]))
    history.undo()
    history.undo()
    assert history.current == edits.configure(SMALL, slip=0.3)


def test_resizing_keeps_the_drawing_its_rewards_and_its_arrows():
    painted = edits.paint(edits.paint(SMALL, "reward", [0, 3], 2), "arrow", [0], "<")
    assert painted.settings.start == "policy_first"
    resized = edits.resize(painted, 1, 3)
    assert (resized.problem.rows, resized.problem.rewards, resized.arrows) == (
        ("...",),
        {(0, 0): 2},
        ("<..",),
    )


def test_editing_as_text_keeps_the_rewards_of_untouched_cells():
    revised = edits.revise(edits.paint(SMALL, "reward", [0, 1], 2), World.from_text(".X\n.T"))
    assert revised.problem.rewards == {(0, 0): 2}


def test_painting_starts_from_the_random_policy_on_the_board():
    drawn = edits.choose_policy(SMALL, "random")
    assert (
        edits.choose_policy(drawn, "painted").compare()["pi"].policy(0) == drawn.compare()["pi"].policy(0)
    ).all()


def test_an_edit_that_is_sent_twice_is_applied_once():
    desk = Desk()
    for number, edit in ((1, {"kind": "clear"}), (2, {"kind": "undo"}), (1, {"kind": "clear"})):
        desk.receive(edit | {"number": number})
    assert desk.experiment.problem == PRESETS["book_5x5"]


def test_a_bad_edit_leaves_a_notice_and_the_world():
    desk = Desk()
    desk.receive({"number": 1, "kind": "paint", "brush": "reward", "cells": [0], "value": 1e9, "stroke": 1})
    assert "row 1, column 1 must be a number" in desk.notice.text()
    assert desk.experiment.problem == PRESETS["book_5x5"]


def test_a_desk_goes_with_its_session():
    key = Desk().key
    gc.collect()
    assert key not in DESKS


def test_a_job_reports_progress_and_gives_way_to_the_next():
    lane, started, stopped = Lane(), threading.Event(), threading.Event()

    def endless():
        try:
            while True:
                report("vi", 7)
                started.set()
        finally:
            stopped.set()

    with pytest.raises(UnfinishedError):
        lane.result("old", endless, 0)
    assert started.wait(60)
    with pytest.raises(UnfinishedError) as unfinished:
        lane.result("old", endless, 0)
    assert (unfinished.value.task, unfinished.value.done) == ("vi", 7)
    assert lane.result("new", lambda: 42, 60) == 42
    assert stopped.wait(60)


def test_a_qr_code_is_offered_only_where_other_devices_can_use_it(monkeypatch):
    monkeypatch.setattr(sharing, "network_addresses", lambda: ["192.0.2.7"])
    local = sharing.share(Desk(), "http://localhost:8501/", "k=3", "127.0.0.1")
    assert not local["qr"]
    assert "--host" in local["advice"]
    served = sharing.share(Desk(), "http://localhost:8501/", "k=3", "0.0.0.0")
    assert served["link"].startswith("http://192.0.2.7:8501/#experiment=")
    assert served["qr"].startswith("data:image/svg")


def test_what_does_not_fit_a_link_is_offered_as_a_file():
    desk = Desk()
    desk.adopt(Experiment(World(("." * 40,) * 40, rewards={divmod(n, 40): n**0.5 for n in range(1600)})))
    reply = sharing.share(desk, "http://localhost/", "", "127.0.0.1")
    assert not reply["link"]
    assert "as a file" in reply["advice"]
