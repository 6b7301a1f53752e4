"""Both hosts behind a real nginx with its default limits, under a sub-path, set up as the manual says."""

import csv
import re
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from explorer import Experiment, World, solve
from tests.server import free_port, link, serving
from tests.test_docs import examples
from tests.worlds import scattered

# One process, so that ending it leaves no worker behind. All that it writes stays in its own folder.
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    types { text/html html; text/css css; text/javascript js; }
    default_type application/octet-stream;
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server { listen 127.0.0.1:%d; %s }
}
"""


def nginx(folder, location, probe):
    port = free_port()
    (folder / "nginx.conf").write_text(CONFIGURATION % (port, location))
    command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    return serving(command, port, folder, "gridworld/", probe)


@pytest.fixture
def proxy(request, host, tmp_path):
    if host == "site":
        location = f"location /gridworld/ {{ alias {request.getfixturevalue('site').folder}/; }}"
        with nginx(tmp_path, location, "") as process:
            yield process
        return
    [location], port = examples("docs/hosting.md", "nginx"), free_port()
    command = [sys.executable, "-m", "explorer.hosts.command", "--port", str(port), "--no-browser"]
    with (
        serving(command, port),
        nginx(tmp_path, location.replace("8501", str(port)), "_stcore/health") as process,
    ):
        yield process


@pytest.mark.hosts("streamlit", "site")
def test_painting_the_sidebar_and_exports(visit, proxy, tmp_path):
    user = visit(link("book_2x2"), url=proxy.url)
    user.click(0, 0)
    user.sees_map("#X .T")
    user.type("Columns", 3)
    user.sees_map("#X. .T.")
    user.press("Undo")
    expect(user.field("Columns")).to_have_value("2")
    run = solve(World.from_text("#X\n.T", r_forbidden=-1), "vi")
    assert Image.open(user.export("GIF", tmp_path)).n_frames == run.iterations + 1

    # Larger than nginx's buffers on the way out, and than its limit for a request on the way in.
    world = scattered(30, 30, 1, slip=0.2)
    saved = Experiment(world).to_text()
    user.upload((saved + " " * (990_000 - len(saved))).encode())
    user.press("Use this")
    user.sees_map(world.to_text())
    table = user.export("CSV", tmp_path)
    assert table.stat().st_size > 1e6
    with table.open(encoding="utf-8-sig") as file:
        last = [row[4:] for row in csv.reader(file) if (row[0], row[3]) == ("vi", "value")][-1]
    values = solve(world, "vi").values()
    assert list(map(float, last)) == pytest.approx(values[~np.isnan(values)].tolist())

    user.menu("Copy link")
    expect(user.dialog.get_by_role("textbox")).to_have_value(re.compile(f"^{proxy.url}#experiment="))
