"""Stopping joblib's workers at any moment, without a word from joblib."""

import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any


@contextmanager
def ctrl_c_deferred() -> Iterator[None]:
    """For starting workers, which cannot be broken off half-way. A Ctrl-C strikes as the block ends."""
    with _handled_later(), _blocked_in_new_processes():
        yield


def close_quietly(results: Generator[object, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # joblib warns of the chunks that were given up
        results.close()


@contextmanager
def lost_chunks_unreported() -> Iterator[None]:
    """If stopped just after a chunk was handed in, loky ends its workers and then fails to find that chunk."""
    report = threading.excepthook

    def report_others(failure: threading.ExceptHookArgs) -> None:
        functions = [frame.f_code.co_name for frame, _ in traceback.walk_tb(failure.exc_traceback)]
        if failure.exc_type is not KeyError or functions[-1:] != ["add_call_item_to_queue"]:
            report(failure)

    threading.excepthook = report_others
    try:
        yield
    finally:
        threading.excepthook = report


@contextmanager
def _handled_later() -> Iterator[None]:
    """Blocking the signal is not enough: any other thread can take it, and Python then interrupts the main one."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(signal.SIGINT, None)


@contextmanager
def _blocked_in_new_processes() -> Iterator[None]:
    """Workers that start in here inherit the block, so Ctrl-C cannot hit them while they are still importing."""
    if sys.platform == "win32":
        with _in_process_groups_of_their_own():
            yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    # Starting either tracker would lift the block.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _in_process_groups_of_their_own() -> Iterator[None]:
    """Windows keeps Ctrl-C from such a process. loky has no option for it, so its call is given the flag."""
    winapi: Any = import_module("_winapi")
    create = winapi.CreateProcess

    def create_apart(*arguments: Any) -> Any:
        before, (flags, *after) = arguments[:5], arguments[5:]
        return create(*before, flags | winapi.CREATE_NEW_PROCESS_GROUP, *after)

    winapi.CreateProcess = create_apart
    try:
        yield
    finally:
        winapi.CreateProcess = create
