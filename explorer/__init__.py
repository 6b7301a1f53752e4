"""Value iteration, truncated policy iteration and policy iteration, on gridworlds and small MDPs."""

from explorer.files.experiment import Experiment
from explorer.model.mdp import MDP
from explorer.model.world import World
from explorer.solver.run import Run
from explorer.solver.solving import compare, solve

__all__ = ["MDP", "Experiment", "Run", "World", "compare", "solve"]
