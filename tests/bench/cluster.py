"""Nodes with PostgreSQL and NATS, all on one core: what relaying a move and storing a game cost."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from programs import HERE, Missing, serving

RACERS = 1000
SEATING_SECONDS = 4
FINISHERS = 90
# PostgreSQL then logs the length of every wait for a lock that lasts a millisecond.
LOG_LOCK_WAITS = ["-c", "log_lock_waits=on", "-c", "deadlock_timeout=1ms"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def postgres(settings=()):
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    if not folders:
        raise Missing("PostgreSQL is missing. Run `apt-get install postgresql`.")
    # It refuses to run as root. /var/tmp is on a disk, where a commit has its real cost.
    as_user = ["setpriv", "--reuid=nobody"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(dir="/var/tmp") as data:
        if as_user:
            shutil.chown(data, "nobody")
        initdb = [*as_user, folders[-1] / "initdb", "--no-sync", "-U", "tilerace", data]
        subprocess.run(initdb, check=True, capture_output=True, cwd=data)
        port = free_port()
        command = [*as_user, folders[-1] / "postgres", "-D", data, "-p", port, "-k", "", *settings]
        with serving(command, "ready to accept connections", port) as server:
            yield server
            # Killed outright, it would leave its shared memory behind.
            os.kill(server.pid, signal.SIGINT)
            os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)


def url_of(database):
    return f"postgresql://tilerace@127.0.0.1:{database.port}/postgres"


def nats_server():
    program = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
    if not program:
        raise Missing("NATS is missing. Run `apt-get install nats-server`.")
    listening = r"client connections on \S+:(\d+).*Server is ready"
    return serving([program, "-a", "127.0.0.1", "-p", -1], listening)


def node_flags(database, nats):
    return ["--database", url_of(database), "--nats", f"nats://127.0.0.1:{nats.port}"]


@contextmanager
def services():
    """Gives the flags that make a server a node, the database's first, and NATS."""
    with postgres() as database, nats_server() as nats:
        yield node_flags(database, nats), nats


@contextmanager
def servers(programs, flags, count):
    """Each has its `metrics_port`."""
    with ExitStack() as stack:
        nodes = []
        for _ in range(count):
            port = free_port()
            nodes.append(stack.enter_context(programs.tilerace(flags=[*flags, "--metrics-port", port])))
            nodes[-1].metrics_port = port
        yield nodes


@contextmanager
def two_nodes(programs):
    """Gives the nodes, and NATS."""
    with services() as (flags, nats), servers(programs, flags, 2) as nodes:
        yield nodes, nats


class Prober:
    """A racer who times their own moves."""

    def __init__(self, node, name):
        self.socket = socket.create_connection(("127.0.0.1", node.port), timeout=30)
        self.lines = self.socket.makefile(encoding="utf-8")
        self.times_ms = []
        self.ask("welcome", type="hello", protocol=1, name=name)

    def ask(self, reply, **request):
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        return next(line for line in self.lines if line.startswith(f'{{"type":"{reply}"'))

    def move(self):
        start = time.perf_counter()
        self.ask("moved", type="move", dir=("left", "up", "right", "down")[len(self.times_ms) % 4])
        self.times_ms.append(1000 * (time.perf_counter() - start))


def cpu_seconds(pid):
    """Of the process and its children."""
    threads = list(Path(f"/proc/{pid}/task").iterdir())
    children = [child for thread in threads for child in (thread / "children").read_text().split()]
    total = sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9
    for child in children:
        with suppress(FileNotFoundError, ProcessLookupError):  # a worker of autovacuum has ended
            total += cpu_seconds(child)
    return total


def total_of(counter, nodes):
    total = 0
    for node in nodes:
        with urlopen(f"http://127.0.0.1:{node.metrics_port}/metrics") as reply:
            total += float(re.search(rf"^tilerace_{counter} (\S+)", reply.read().decode(), re.M)[1])
    return total


def racing(apart, rate):
    """With `apart`, each race has a racer on either node, so every other move is relayed."""

    def run(programs):
        with two_nodes(programs) as (nodes, nats), ThreadPoolExecutor() as background:
            other = nodes[1 if apart else 0]
            words = ("races", "--players", RACERS, "--rate", rate, "--size", "8x8")
            words += ("--server", f"127.0.0.1:{other.port}")
            seconds = programs.seconds + SEATING_SECONDS
            load = background.submit(programs.load, nodes[0], *words, seconds=seconds)
            time.sleep(SEATING_SECONDS)

            host, guest = Prober(nodes[0], "host"), Prober(other, "guest")
            race = json.loads(host.ask("race", type="create_race", mode="timed", size="8x8"))
            guest.ask("game", type="join_race", code=race["code"])

            def totals():
                cpu = sum(cpu_seconds(process.pid) for process in [*nodes, nats])
                return cpu, total_of("moves_total", nodes)

            cpu, moves = totals()
            end = time.monotonic() + programs.seconds
            while time.monotonic() < end:
                guest.move()
                time.sleep(0.02)
            cpu_after, moves_after = totals()
            load.result()
        return {
            "cpu_us": 1e6 * (cpu_after - cpu) / (moves_after - moves),
            "p50_ms": median(guest.times_ms),
        }

    return run


def lock_wait_ms(database):
    waits = re.findall(r" acquired .* after ([\d.]+) ms", database.log.read_text())
    return sum(map(float, waits))


def finishing(count, round_trip_ms=0, alone=False, players=FINISHERS):
    """Players on `count` nodes, or on a lone server, finish games as fast as they are stored."""

    def run(programs):
        with ExitStack() as stack:
            database = reached = stack.enter_context(postgres(LOG_LOCK_WAITS))
            if round_trip_ms:
                relay = [sys.executable, HERE / "delay.py", database.port, round_trip_ms]
                reached = stack.enter_context(serving(relay, r"^(\d+)\n", core=-1))
            flags = node_flags(reached, stack.enter_context(nats_server()))
            nodes = stack.enter_context(servers(programs, flags[:2] if alone else flags, count))

            words = ["games", "--players", players, "--rate", 0]
            for node in nodes[1:]:
                words += ["--server", f"127.0.0.1:{node.port}"]
            seconds = programs.seconds + SEATING_SECONDS
            background = stack.enter_context(ThreadPoolExecutor())
            load = background.submit(programs.load, nodes[0], *words, seconds=seconds)

            def totals():
                games = total_of("finished_games_total", nodes)
                return time.monotonic(), games, cpu_seconds(database.pid), lock_wait_ms(database)

            time.sleep(SEATING_SECONDS)
            before = totals()
            time.sleep(programs.seconds)
            took, games, cpu, waited_ms = (new - old for new, old in zip(totals(), before))
            load.result()
        return {
            "per_second": games / took,
            "postgres_cpu_us": 1e6 * cpu / games,
            "lock_wait_ms": waited_ms / took,
        }

    return run
