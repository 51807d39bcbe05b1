"""Games on a Dask cluster. Each of its threads keeps a supervisor, just as each local core does."""

import logging
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version

from planner.arena.games import AnyJob, Game, WarmUp
from planner.arena.workers.local import Pool
from planner.arena.workers.supervisor import Supervisor
from planner.errors import InputError, WarplanError

try:
    import distributed
    from distributed.comm.addressing import get_address_host_port
    from distributed.comm.core import CommClosedError
    from distributed.utils import silence_logging_cmgr
except ImportError:
    raise WarplanError('a cluster needs Dask. In warplan\'s folder: pip install ".[cluster]"') from None

CONNECT_SECONDS = 10
GAMES_A_THREAD, LEAST_ROOM = 2, 64  # with room for workers that join later

_supervisors: dict[tuple[str, int], Supervisor] = {}  # on a Dask worker, by match and thread
_ended: set[str] = set()
_lock = threading.Lock()


@contextmanager
def cluster_pool(warm_up: WarmUp, address: str) -> Iterator[Pool]:
    match = uuid.uuid4().hex
    with ExitStack() as afterwards, _connect(address) as client:
        _check_workers(client)
        executor = client.get_executor(pure=False)
        room = max(GAMES_A_THREAD * sum(client.nthreads().values()), LEAST_ROOM)
        try:
            yield Pool(partial(executor.submit, _play, match, warm_up), room)
        except distributed.KilledWorker:
            raise WarplanError("one Dask worker after another died in the same game. See their logs.") from None
        except (CancelledError, distributed.client.ClosedClientError, CommClosedError):
            afterwards.enter_context(silence_logging_cmgr(logging.CRITICAL))  # closing would log a traceback
            raise WarplanError(f"the scheduler at {address} has gone. Start it, and run this again.") from None
        finally:
            if client.status == "running":
                with suppress(OSError):
                    executor.shutdown(wait=False)
                    client.run(_end, match, on_error="ignore")


def _connect(address: str) -> distributed.Client:
    example = "such as tcp://127.0.0.1:8786, which `dask scheduler` prints"
    try:
        if not get_address_host_port(address)[0]:
            raise ValueError(address)
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, NotImplementedError):
        raise InputError(f"'{address}' is not a scheduler's address. Give one {example}.") from None
    except OSError:
        raise InputError(f"no Dask scheduler answers at {address}. Start one, or give an address {example}.") from None


def _check_workers(client: distributed.Client) -> None:
    if not client.nthreads():
        logging.getLogger("warplan").warning("the cluster has no workers yet. Waiting for `dask worker ADDRESS`.")
        client.wait_for_workers(1)
    ours = version("warplan")
    for worker, theirs in client.run(version, "warplan", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # a worker that has just gone does no harm
            has = f"warplan {theirs}" if isinstance(theirs, str) else "no warplan"
            raise WarplanError(f"the Dask worker at {worker} has {has}. Install warplan {ours} on every worker.")


def _play(match: str, warm_up: WarmUp, job: AnyJob) -> Game:
    with _lock:
        if match in _ended:
            raise WarplanError("the match has been stopped.")
        supervisor = _supervisors.setdefault((match, threading.get_ident()), Supervisor(warm_up))
    return supervisor.play(job)


def _end(match: str) -> None:
    with _lock:
        _ended.add(match)
        for key in [key for key in _supervisors if key[0] == match]:
            _supervisors.pop(key).close()
