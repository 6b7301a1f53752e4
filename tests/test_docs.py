"""The examples in the manual work."""

import re
from pathlib import Path

import pytest

from explorer import Experiment

ROOT = Path(__file__).parents[1]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/figures.md"])
def test_the_python_example_runs(page):
    [example] = examples(page, "python")
    assert "assert" in example
    exec(example, {})


def test_the_saved_file_is_the_one_that_is_kept_as_a_test():
    [example] = examples("docs/files.md", "json")
    assert Experiment.from_text(example) == Experiment.from_file(ROOT / "tests/files/version-2-world.json")
