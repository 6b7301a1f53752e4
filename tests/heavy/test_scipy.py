"""The oldest releases of SciPy that the requirements allow, whose sparse routines take only 32-bit indices."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# Those that have a wheel, for each version of Python 3.
OLDEST = {11: ["1.13", "1.14"], 12: ["1.13", "1.14"], 13: ["1.14"]}
# The uniform policy on a slippery grid has cycles that are slow enough to be handed to SciPy.
SOLVING = """
import sys, scipy
from explorer import World, solve
world = World(("." * 30,) * 29 + ("." * 29 + "T",)).with_rules(slip=0.2, gamma=0.99)
run = solve(world, "pi", start="policy_value", initial_policy="uniform")
print(scipy.__version__.rpartition(".")[0], run.converged, int(run.steps_to_target[0, 0]))
assert "scipy.sparse.linalg" in sys.modules
"""


@pytest.mark.parametrize("version", OLDEST.get(sys.version_info.minor, ["1.16"]))
def test_a_slippery_world_is_solved_and_has_routes(version, tmp_path):
    install = ["install", "--quiet", "--no-compile", "--only-binary", ":all:", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", *install, f"scipy=={version}.*"], check=True)
    printed = subprocess.check_output(
        [sys.executable, "-c", SOLVING],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "kernels")},
        text=True,
    )
    assert printed.split() == [version, "True", "58"]
