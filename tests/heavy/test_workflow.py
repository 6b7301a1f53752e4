"""The workflow that publishes the site."""

import subprocess

from tests.server import ROOT


def test_actionlint_finds_no_fault():
    workflow = ROOT / ".github" / "workflows" / "pages.yml"
    linted = subprocess.run(["actionlint", workflow], capture_output=True, text=True, check=False)
    assert (linted.returncode, linted.stdout) == (0, "")
