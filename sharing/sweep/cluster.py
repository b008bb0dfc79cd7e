"""Running a sweep on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...common.errors import LeewayError
from ..crowd import Crowd

WAIT_SECONDS = 10


@contextmanager
def on_cluster(scheduler: str, crowd: Crowd) -> Iterator[None]:
    """Within this block, joblib runs its tasks on the cluster."""
    try:
        from distributed import Client
    except ImportError as error:
        raise LeewayError(
            "a cluster needs Dask; in Leeway's folder, run: pip install '.[cluster]'"
        ) from error
    from joblib import parallel_config

    try:
        client = Client(scheduler, timeout=WAIT_SECONDS)
    except (OSError, ValueError) as error:
        raise LeewayError(f"{scheduler}: no Dask scheduler answers; check the address") from error
    with client:
        try:
            client.wait_for_workers(1, WAIT_SECONDS)
        except TimeoutError as error:
            raise LeewayError(f"{scheduler}: the scheduler has no workers; start one") from error
        with parallel_config("dask", client=client, scatter=[crowd]):
            yield
