import socket
import sys
from itertools import islice

import numpy as np
import pytest

from leeway import LeewayError
from leeway.datasets.readings import sample_crowd
from leeway.sharing import measures
from leeway.sharing.crowd import Crowd
from leeway.sharing.sweep import Constraint, expand, sweep, universal
from leeway.sharing.sweep.grid import default_grid
from leeway.sharing.sweep.mix import deal, mixed, parse_mix
from leeway.sharing.sweep.selection import least_revealing
from leeway.sharing.sweep.trials import Trial
from leeway.sharing.transforms import Aggregate, Mask, Summarize, parse

CROWD = Crowd.of(sample_crowd(homes=3, days=7))
SETTINGS = expand(
    [
        "summarize level=1,3,5",
        "mask noise=laplace,uniform scale=0.001,0.01,0.1",
        "aggregate minutes=60,240",
        "coarsen minutes=60",
        "private protect=reading",
    ]
)


def timeless(results):
    return [row | {"seconds": 0} for row in results.rows()]


@pytest.fixture(scope="module")
def results():
    return sweep(CROWD, SETTINGS, repeats=3, jobs=1)


def row(results, setting):
    return results.row(results.settings.index(parse(setting).settled("kWh")))


def test_a_grid_is_every_combination_once():
    settings = expand(["mask noise=laplace,uniform scale=0.01..1/3", "MASK scale=1"])
    assert settings == [Mask(n, s) for n in ("laplace", "uniform") for s in (0.01, 0.1, 1)]
    assert len({setting.name for setting in expand(default_grid(CROWD))}) == 5


@pytest.mark.parametrize(
    "line", ["mask scale=1..2", "mask scale=0..1/5", "mask scale=1,", "mask scale=1..2/999999999"]
)
def test_a_bad_grid_is_refused(line):
    with pytest.raises(LeewayError, match="mask scale"):
        expand([line])


def test_the_spread_of_errors_matches_a_plain_count():
    errors = np.random.default_rng(0).exponential(0.01, 200_000)
    spread = measures.ErrorDistribution()
    for part in np.split(errors, 4):
        spread.add(np.append(part, np.nan))
    means, deviations, bits = spread.at(scales := np.array([0.01, 1, 30]))
    assert means == pytest.approx(errors.mean() * scales)
    assert deviations == pytest.approx(errors.std() * scales)
    plain = measures.entropy(np.round(errors * scales[:, None], 3))
    assert bits == pytest.approx(plain, abs=0.02)


def test_scaling_one_draw_gives_what_each_scale_gives_alone():
    together = Trial(Mask("gaussian", 1), (0, 0), (0.02, 3))(CROWD)
    for place, scale in enumerate((0.02, 3)):
        alone = Trial(Mask("gaussian", scale), (0, 0))(CROWD)
        for name in alone.keys() - {"seconds"}:
            assert together[name][place] == pytest.approx(alone[name][0], rel=0.005), name


def test_the_figures(results):
    raw, hourly = row(results, "summarize level=1"), row(results, "aggregate minutes=60")
    assert (raw["privacy"], raw["utility"], raw["sum_error"], raw["presence"]) == (0, 1, 0, 1)
    assert (hourly["compression"], hourly["energy_accuracy"]) == (0.75, 1)
    assert hourly["hourly_error"] == hourly["daily_error"] == hourly["privacy_iqr"] == 0
    means = CROWD.values.reshape(3, -1, 4).mean(axis=2).repeat(4, axis=1).sum(axis=0)
    truth = CROWD.values.sum(axis=0).ravel()
    assert hourly["sum_error"] == pytest.approx(np.mean(np.abs(means - truth) / truth))
    noisy = row(results, "private protect=reading")
    assert noisy["privacy"] > 0.9 > 0.1 > noisy["utility"]
    assert noisy["privacy_iqr"] > 0


def test_the_weights_count():
    settings, weights = (
        expand(["mask scale=1,4"]),
        {"privacy_weights": (1, 0, 0), "utility_weights": (0, 2, 0)},
    )
    figures = sweep(CROWD, settings, repeats=1, detectors=False, jobs=1, **weights).figures
    assert (figures["privacy"].tolist(), figures["utility"].tolist()) == ([0.25, 1], [0.75, 0])
    with pytest.raises(LeewayError, match="not all zero"):
        sweep(CROWD, settings, utility_weights=(0, 0, 0))


def test_nothing_beats_the_frontier(results):
    points = list(zip(results.figures["privacy"], results.figures["utility"], strict=True))
    best = {p for p in points if not any(o != p and min(np.subtract(o, p)) >= 0 for o in points)}
    assert {points[place] for place in results.frontier()} == best


def test_the_selections_meet_their_constraints(results):
    allowed = [each for each in results.rows() if each["sum_error"] <= 0.02]
    chosen = results.row(universal(results, [Constraint.parse("sum error <= 2%")]))
    assert chosen == max(allowed, key=lambda each: each["privacy"])
    assert results.settings[least_revealing(results, [Constraint.parse("bill")])] == Summarize(5)
    assert results.row(least_revealing(results, [Constraint.parse("heating")]))["presence"] >= 0.85
    assert universal(results, [Constraint.parse("compression>=0.99")]) is None
    for text in ("sum_error<=2", "colour<=2%", "cheap"):
        with pytest.raises(LeewayError, match=text):
            Constraint.parse(text)


def test_a_mix_is_dealt_in_proportion():
    choices = deal(parse_mix(["70%: aggregate minutes=60", "30: None"]), 10)
    assert (choices.count(Aggregate(60)), choices.count(None)) == (7, 3)
    with pytest.raises(LeewayError, match="add up to 70%"):
        parse_mix(["70%: mask"])


def test_the_sum_of_a_mix(results):
    same = mixed(CROWD, [Summarize(3)] * 3)[-1]
    assert same["sum_error"] == pytest.approx(row(results, "summarize level=3")["sum_error"])
    twins = Crowd(CROWD.values[[0, 0, 0]])
    assert mixed(twins, [Summarize(1), None, None])[-1]["sum_error"] == pytest.approx(0)
    assert mixed(twins, [None] * 3)[-1]["sum_error"] == 1


def test_an_interrupted_sweep_resumes(results, tmp_path):
    totals = []

    def stop_after_nine(items, total, description):
        totals.append(total)
        yield from islice(items, 9)
        raise KeyboardInterrupt

    def watch(items, total, description):
        totals.append(total)
        return items

    options = {"repeats": 3, "jobs": 1, "checkpoint": tmp_path / "progress"}
    with pytest.raises(KeyboardInterrupt):
        sweep(CROWD, SETTINGS, progress=stop_after_nine, **options)
    next((tmp_path / "progress").iterdir()).write_text("{dam")
    assert timeless(sweep(CROWD, SETTINGS, progress=watch, **options)) == timeless(results)
    assert totals[1] == totals[0] - 8
    sweep(Crowd(CROWD.values * 2), SETTINGS[:1], progress=watch, **options)
    assert totals[2] == 2  # other readings reuse nothing


def test_a_checkpoint_of_the_first_release_is_found(tmp_path):
    grid = expand(["mask scale=1,2", "summarize level=3", "aggregate", "coarsen", "private"])
    sweep(Crowd(np.arange(48.0).reshape(1, 2, 24)), grid, repeats=1, jobs=1, checkpoint=tmp_path)
    names = "027a9e 044f26 403633 6c5dce 6f99a9 782ff3 823835 834853 83c27e 8b2f82 e05886"
    assert " ".join(sorted(file.name[:6] for file in tmp_path.iterdir())) == names


def test_two_processes_give_identical_results(results):
    assert timeless(sweep(CROWD, SETTINGS, repeats=3, jobs=2)) == timeless(results)


@pytest.mark.extra("distributed")
def test_a_dask_cluster_gives_identical_results(results):
    from distributed import Client, LocalCluster, get_task_stream

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **loopback
    )
    with cluster, Client(cluster) as client, get_task_stream(client) as stream:
        remote = sweep(CROWD, SETTINGS, repeats=3, scheduler=cluster.scheduler_address)
    assert timeless(remote) == timeless(results)
    assert len({task["worker"] for task in stream.data}) == 2


@pytest.mark.extra("distributed")
def test_a_cluster_that_cannot_be_used_is_explained(monkeypatch):
    monkeypatch.setattr("leeway.sharing.sweep.cluster.WAIT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(LeewayError, match="no Dask scheduler answers"):
            sweep(CROWD, SETTINGS, scheduler=address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(LeewayError, match=r"\.\[cluster\]"):
            sweep(CROWD, SETTINGS, scheduler=address)
