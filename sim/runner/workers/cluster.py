"""Connecting to a Dask cluster."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sim.config import ConfigError
from sim.engine import ENGINE_VERSION
from sim.errors import RunError

_CONNECT_SECONDS = 5
_LOOK_EVERY_SECONDS = 1


@contextmanager
def connected(address: str, note: Callable[[str], None]) -> Iterator[int]:
    """While open, joblib's Dask backend sends work to this scheduler. Yields its threads, once there are any."""
    try:
        import distributed
    except ImportError:
        raise ConfigError(
            '--scheduler needs the extra "cluster". In the project\'s folder: uv tool install ".[cluster]", '
            'or with pip: pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are told here, without tracebacks
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except ValueError as error:
        raise ConfigError(f"--scheduler {address}: {error}. Write an address such as tcp://127.0.0.1:8786.") from None
    except (OSError, RuntimeError):
        raise RunError(f"No Dask scheduler answers at {address}. Check the address, and that it is running.") from None
    no_workers = f"The scheduler at {address} has no workers, so the run waits. Start some with: dask worker {address}"
    lost = distributed.KilledWorker, distributed.CancelledError, distributed.comm.CommClosedError
    with client, _watched(client, lambda: note(no_workers)):
        try:
            threads = _wait_for_threads(client)
            _check_versions(client)
            yield threads
        except (*lost, ConnectionError, TimeoutError) as error:
            raise RunError(
                f"The cluster at {address} failed ({type(error).__name__}). "
                "The finished games are kept; run the same command again to go on."
            ) from error


def _threads(client: Any) -> int:
    try:
        return sum(client.nthreads().values())
    except Exception as error:  # a client that has lost its scheduler fails in several ways
        raise ConnectionError from error


def _wait_for_threads(client: Any) -> int:
    while not (threads := _threads(client)):
        time.sleep(_LOOK_EVERY_SECONDS)
    return threads


@contextmanager
def _watched(client: Any, on_no_workers: Callable[[], None]) -> Iterator[None]:
    """Calls `on_no_workers` each time that the cluster is found to have run out of workers."""
    over = threading.Event()

    def watch() -> None:
        had_workers = True
        with suppress(ConnectionError):
            while not over.wait(_LOOK_EVERY_SECONDS):
                has_workers = _threads(client) > 0
                if had_workers and not has_workers:
                    on_no_workers()
                had_workers = has_workers

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _check_versions(client: Any) -> None:
    """Python's version first, and as data: the function below travels as bytecode, which another Python crashes on."""
    workers, here = client.get_versions()["workers"], "{}.{}".format(*sys.version_info)
    for worker, versions in workers.items():
        if (there := ".".join(versions["host"]["python"].split(".")[:2])) != here:
            raise RunError(
                f"The worker {worker} has Python {there}, and this run has Python {here}. "
                "Install the same release of lbf, on the same version of Python, on every machine."
            )

    def engine_version() -> int | None:  # nested, so that it travels whole, even to a worker without this package
        try:
            from sim.engine import ENGINE_VERSION
        except ImportError:
            return None
        return ENGINE_VERSION

    for worker, version in client.run(engine_version, workers=list(workers)).items():
        if version != ENGINE_VERSION:
            has = "no lbf installed" if version is None else f"engine version {version}"
            raise RunError(
                f"The worker {worker} has {has}, and this run needs engine version {ENGINE_VERSION}. "
                "Install the same release of lbf on every machine."
            )
