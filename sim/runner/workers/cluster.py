"""Connecting to a Dask cluster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sim.config import ConfigError
from sim.engine import ENGINE_VERSION
from sim.runner.errors import RunError

_CONNECT_SECONDS = 5
_WAIT_FOR_WORKER_SECONDS = 15


@contextmanager
def connected(address: str) -> Iterator[int]:
    """While open, joblib's Dask backend sends work to this scheduler. Yields the cluster's number of threads."""
    try:
        import distributed
    except ImportError:
        raise ConfigError(
            '--scheduler needs the extra "cluster". In the project\'s folder: pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are told here, without tracebacks
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except ValueError as error:
        raise ConfigError(f"--scheduler {address}: {error}. Write an address such as tcp://127.0.0.1:8786.") from None
    except (OSError, RuntimeError):
        raise RunError(f"No Dask scheduler answers at {address}. Check the address, and that it is running.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_FOR_WORKER_SECONDS)
        except TimeoutError:
            raise RunError(
                f"The scheduler at {address} has no workers. Start some with: dask worker {address}"
            ) from None
        _check_versions(client)
        try:
            yield sum(client.nthreads().values())
        except (distributed.KilledWorker, distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise RunError(
                f"The cluster at {address} failed ({type(error).__name__}). "
                "The finished games are kept; run the same command again to go on."
            ) from error


def _check_versions(client: Any) -> None:
    def engine_version() -> int | None:  # nested, so that it travels whole, even to a worker without this package
        try:
            from sim.engine import ENGINE_VERSION
        except ImportError:
            return None
        return ENGINE_VERSION

    for worker, version in client.run(engine_version).items():
        if version != ENGINE_VERSION:
            has = "no lbf installed" if version is None else f"engine version {version}"
            raise RunError(
                f"The worker {worker} has {has}, and this run needs engine version {ENGINE_VERSION}. "
                "Install the same release of lbf on every machine."
            )
