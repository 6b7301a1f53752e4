"""Numbers from the textbooks. Each case in published.json names its source."""

import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from explorer import MDP, Experiment, World, compare, solve
from explorer.model.presets import PRESET_GROUPS, PRESETS
from tests.worlds import BOOK

CASES = json.loads(Path(__file__).with_name("published.json").read_text(encoding="utf-8"))


def problem_of(case):
    if "rows" in case:
        return MDP.from_rows(case["rows"], **case["rules"])
    return World.from_text(case["map"], **case["rules"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_published_case(case):
    problem = problem_of(case)
    run = solve(problem, **case.get("solve", {}))
    expected = [
        (getattr(run, name)(int(k)), array)
        for name in ("values", "q", "policy")
        for k, array in case.get(name, {}).items()
    ]
    if "optimal" in case:
        expected.append((run.optimal_values, case["optimal"]))
    for algorithm, iterations in case.get("iterations", {}).items():
        other = solve(problem, algorithm)
        expected += [(other.iterations, iterations), (other.settled_at, case["settled_at"])]
    assert expected
    for found, published in expected:
        assert_allclose(found, np.array(published, float), rtol=0, atol=case["within"])
    assert all(each.converged for each in compare(problem).values())


@pytest.mark.parametrize(
    ("preset", "name"),
    [
        ("book_2x2", "zhao-2x2"),
        ("book_1x2", "zhao-1x2"),
        ("book_5x5", "zhao-5x5"),
        ("sutton", "sutton-4x4"),
        ("aima3", "aima-4x3-3rd"),
        ("aima4", "aima-4x3-4th"),
        ("cs188", "cs188-book-grid"),
        ("frozen_lake", "frozen-lake-4x4"),
    ],
)
def test_presets_are_the_published_worlds(preset, name):
    case = next(case for case in CASES if case["name"] == name)
    ours, theirs = PRESETS[preset].to_mdp(), problem_of(case).to_mdp()
    for part in ("successor", "chance", "payoff", "gamma"):
        assert_array_equal(getattr(ours, part), getattr(theirs, part))
    if "optimal" in case:
        for run in Experiment.from_preset(preset).compare().values():
            assert_allclose(run.values(), np.array(case["optimal"], float), rtol=0, atol=case["within"])


def test_every_preset_is_in_one_group():
    assert sorted(name for names in PRESET_GROUPS.values() for name in names) == sorted(PRESETS)


def test_under_russell_and_norvig_a_bump_costs_what_a_step_does():
    run = solve(PRESETS["aima4"].with_rules(r_step=-2), "pi")
    assert run.policy()[2].tolist() == [1, 1, 1, 0]


@pytest.mark.parametrize(("preset", "size"), [("frozen_lake", "4x4"), ("frozen_lake_8x8", "8x8")])
def test_frozen_lake_has_gymnasiums_transitions(preset, size):
    table = gymnasium.make("FrozenLake-v1", map_name=size).unwrapped.P
    mdp = PRESETS[preset].to_mdp()
    assert mdp.size == len(table)
    for state, actions in table.items():
        for theirs, outcomes in actions.items():
            action = 3 - theirs  # Gymnasium counts left, down, right, up
            expected, found = np.zeros(mdp.size + 1), np.zeros(mdp.size + 1)
            for chance, successor, _, ends in outcomes:
                expected[mdp.size if ends and successor == state else successor] += chance
            np.add.at(found, mdp.successor[state, action], mdp.chance[state, action])
            assert_allclose(found, expected, atol=1e-15)
            assert mdp.reward[state, action] == pytest.approx(sum(p * r for p, _, r, _ in outcomes))


def test_the_books_rule_stops_value_iteration_at_60():
    run = solve(World.from_text(BOOK), "vi")
    assert (run.book_stop, run.policy_optimal_at, run.within_tolerance_at) == (60, 15, 81)


@pytest.mark.parametrize(("j", "error"), [(1, 51.1), (3, 89.5), (6, 136.5), (100, 265.4)])
def test_the_first_spike_of_the_lectures_plot(j, error):
    run = solve(World.from_text(BOOK), "tpi", j=j, start="policy_first")
    assert run.errors[1] == pytest.approx(error, abs=0.05)


def test_fewer_iterations_is_not_less_work():
    world = World.from_text(BOOK)
    runs = [solve(world, "tpi", j=j) for j in (1, 3, 6)] + [solve(world, "pi")]
    assert [(run.iterations, run.sweeps[-1]) for run in runs] == [(81, 81), (27, 81), (15, 90), (15, 90)]


def test_what_j_buys_when_moves_slip():
    world = World.from_text(BOOK, slip=0.2)
    assert [run.policy_optimal_at for run in compare(world).values()] == [34, 12, 10]
    counts = [
        solve(world, name, j, start="policy_value").iterations
        for name, j in (("vi", 1), ("tpi", 3), ("tpi", 6), ("pi", 1))
    ]
    assert counts == [21, 10, 9, 9]


def test_max_norm_curves_coincide_for_14_iterations():
    runs = compare(World.from_text(BOOK), norm="max")
    for run in runs.values():
        assert_allclose(run.errors[:15], 10 * 0.9 ** np.arange(15))


def test_policy_iteration_is_not_always_ahead():
    runs = compare(World.from_text("....\nX#..\n.XXT\nXXXX", r_forbidden=-1, slip=0.2))
    assert_array_equal(np.round([runs["pi"].errors[1], runs["tpi"].errors[1]], 1), [30.2, 27.1])
