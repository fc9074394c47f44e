"""Tests of `search`, in one process and on a Dask cluster."""

import json
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import lifelapse as ll


def test_shards_add_up_to_the_program_s_haul(program):
    haul = sum(ll.search(root="k_lifelapse", soups=100, first=first) for first in (100, 0))
    report = json.loads(program("search --root k_lifelapse --soups 200 -o haul.txt --json"))
    for field in ("root", "rule", "symmetry", "soups", "objects", "census", "samples", "unresolved"):
        assert getattr(haul, field) == report[field]
    assert haul == ll.Haul.read("haul.txt") == pickle.loads(pickle.dumps(haul))
    Path("log.txt").write_text(f"a key\n{haul}", "utf-16")
    assert ll.Haul.read("log.txt") == haul
    # These are the soups that apgsearch's own haul lists for this object.
    assert haul.samples["xp2_318c"] == [78, 149, 186]
    assert "xp2_318c" in haul.soup(78).census()
    with pytest.raises(ValueError, match="overlap"):
        haul + haul
    with pytest.raises(ValueError, match="explosive"):
        ll.search(soups=1, rule="B2/S")


@pytest.fixture
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as it,
    ):
        yield it


def test_a_cluster_gives_the_same_haul(client):
    arguments = {"root": "k_a", "soups": 9001, "first": 17, "symmetry": "D2_+1"}
    assert ll.search(**arguments, client=client) == ll.search(**arguments)
    assert ll.search(soups=0, client=client).soups == 0
    with pytest.raises(ValueError, match="explosive"):
        ll.search(soups=5000, rule="B2/S", client=client)


def test_also_when_a_worker_is_killed_part_way(client):
    address, pid = next(iter(client.run(os.getpid).items()))
    was_busy = threading.Event()

    def is_on_a_later_shard(dask_worker):
        return dask_worker.state.executed_count > 0 and dask_worker.state.executing_count > 0

    def kill():
        while not client.run(is_on_a_later_shard, workers=[address])[address]:
            time.sleep(0.01)
        os.kill(pid, signal.SIGKILL)
        was_busy.set()

    threading.Thread(target=kill, daemon=True).start()
    haul = ll.search(root="k_b", soups=80_000, client=client)
    assert was_busy.is_set()
    assert haul == ll.search(root="k_b", soups=80_000)


def test_workers_that_come_late_get_their_share():
    with (
        LocalCluster(n_workers=0, threads_per_worker=1, processes=False, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        threading.Timer(0.5, cluster.scale, [8]).start()
        assert ll.search(root="k_c", soups=60_000, client=client).soups == 60_000
        shards = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(shards) == 8
    assert all(shards.values())
