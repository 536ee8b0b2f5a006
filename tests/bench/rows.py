"""What is measured, against what, and the figure that each measurement is to reach."""

from dataclasses import dataclass
from typing import Callable, Optional

import aged
import cluster
import ssh

READERS = 50


@dataclass
class Goal:
    """A bound on `figure`, as in "tilerace.p99_ms", or on its ratio to the figure `over`."""

    label: str
    figure: str
    over: Optional[str] = None
    at_most: Optional[float] = None
    at_least: Optional[float] = None


@dataclass
class Row:
    title: str
    contenders: dict[str, Callable]  # each takes Programs, and returns the figures of one run
    goals: list[Goal]


def against(start, *words):
    def run(programs):
        with getattr(programs, start)() as server:
            return programs.load(server, *words)

    return run


def races(players, rate):
    words = ("races", "--players", players, "--rate", rate)
    return {"tilerace": against("tilerace", *words), "relay": against("relay", *words)}


def colyseus(programs):
    with programs.colyseus() as server:
        return programs.load_colyseus(server, 1000)


def watched_by(watchers):
    # On 8x8 the race outlasts the run, and a quick pace leaves no slice without a move in it.
    words = ("--players", 2, "--rate", 200, "--size", "8x8", "--watchers", watchers)
    return against("tilerace", "races", *words)


def short_races(kind):
    # On 3x3 a race lasts some 25 s, so by the end of the warm-up they end at an even rate.
    def run(programs):
        with programs.tilerace() as server:
            words = (kind, "--players", 2000, "--rate", 2, "--size", "3x3")
            return programs.load(server, *words, warm_up=20)

    return run


def board_of(players):
    def run(programs):
        with programs.tilerace() as empty:
            pass
        with programs.tilerace(programs.board_of(players)) as server:
            words = ("pages", "--players", READERS, "--rate", 0)
            half = programs.seconds / 2
            page = programs.load(server, *words, seconds=half)
            rank = programs.load(server, *words, "--rows", 1, "--around", "player-#", seconds=half)
        return {
            "page_us": page["server_cpu_us"],
            "rank_us": rank["server_cpu_us"],
            "row_bytes": (server.resident_bytes - empty.resident_bytes) / players,
            "start_seconds": server.start_seconds,
        }

    return run


def redis(programs):
    with programs.redis(1_000_000) as server:
        half = programs.seconds / 2
        return {
            f"{request}_us": programs.load_redis(server, request, READERS, half)["server_cpu_us"]
            for request in ("page", "rank")
        }


def reconnect(programs):
    with programs.tilerace() as server:
        words = ("races", "--players", 10_000, "--rate", 2, "--reconnect")
        return programs.load(server, *words, seconds=max(programs.seconds, 6))


def cpu_against_relay(at_most):
    return Goal("CPU a move, µs", "tilerace.server_cpu_us", "relay.server_cpu_us", at_most=at_most)


def against_smaller(label, figure, at_most):
    return Goal(label, f"tilerace.{figure}", f"100,000.{figure}", at_most=at_most)


def bystander_goals(label, case):
    return [
        Goal(f"{label}: worst result, ms", f"{case}.result_ms", at_most=250),
        Goal("and lost in a crash, s", f"{case}.crash_seconds", at_most=1),
        Goal("and in a stop, s", f"{case}.stop_seconds", at_most=0),
    ]


ROWS = {
    "flat": Row(
        "1,000 racers, flat out",
        {**races(1000, 0), "colyseus": colyseus},
        [
            cpu_against_relay(1.15),
            Goal("Moves a second", "tilerace.per_second", "colyseus.per_second", at_least=3),
            Goal("Cores in use", "tilerace.server_cores", "colyseus.server_cores"),
        ],
    ),
    "paced": Row("1,000 racers at 10 moves a second", races(1000, 10), [cpu_against_relay(1.25)]),
    "crowd": Row(
        "10,000 racers at 2 moves a second",
        races(10_000, 2),
        [
            cpu_against_relay(1.0),
            Goal("Median reply, ms", "tilerace.p50_ms", "relay.p50_ms"),
            Goal("p99 reply, ms", "tilerace.p99_ms", "relay.p99_ms", at_most=3),
            Goal("Bytes a player", "tilerace.bytes_per_client", at_most=8000),
        ],
    ),
    "watchers": Row(
        "One race, 5,000 watchers",
        {"tilerace": watched_by(5000), "unwatched": watched_by(0)},
        [
            Goal("Racers' p99 reply, ms", "tilerace.p99_ms", at_most=2),
            Goal("Racers' worst reply, ms", "tilerace.max_ms", "unwatched.max_ms"),
        ],
    ),
    "arena": Row(
        "An arena of 2,000 at 2 moves a second",
        {"tilerace": short_races("arena"), "racers": short_races("races")},
        [
            Goal("p99 wait for a rival, ms", "tilerace.pairing_p99_ms", at_most=3000),
            Goal("p99 reply, ms", "tilerace.p99_ms", "racers.p99_ms", at_most=2),
            Goal("CPU a move, µs", "tilerace.server_cpu_us", "racers.server_cpu_us"),
        ],
    ),
    "board": Row(
        "A leaderboard of 1,000,000 players",
        {"tilerace": board_of(1_000_000), "redis": redis, "100,000": board_of(100_000)},
        [
            Goal("CPU a page, µs", "tilerace.page_us", "redis.page_us", at_most=1.5),
            Goal("CPU a rank, µs", "tilerace.rank_us", "redis.rank_us", at_most=1.5),
            Goal("CPU a page, µs", "tilerace.page_us", "100,000.page_us", at_most=1.5),
            Goal("CPU a rank, µs", "tilerace.rank_us", "100,000.rank_us", at_most=1.5),
            Goal("Bytes a row", "tilerace.row_bytes", at_most=200),
            Goal("Start, s", "tilerace.start_seconds", at_most=10),
        ],
    ),
    "aged": Row(
        "A database of 1,000,000 games",
        {"tilerace": aged.reading(1_000_000), "100,000": aged.reading(100_000)},
        [
            against_smaller("Start, s", "start_seconds", 1.5),
            against_smaller("A page of a board, ms", "board_ms", 2),
            against_smaller("Of a past board, ms", "old_board_ms", 2),
            against_smaller("Its first, which reads it, ms", "first_old_board_ms", 2),
            against_smaller("A profile, ms", "profile_ms", 2),
            against_smaller("A page of an export, ms", "export_ms", 2),
            against_smaller("Of a replay, ms", "replay_ms", 2),
            against_smaller("A past day's scores, ms", "old_day_ms", 2),
            against_smaller("A page of a history, ms", "games_ms", 2),
            against_smaller("Filtered, best first, ms", "best_games_ms", 2),
            against_smaller("Head to head, ms", "head_to_head_ms", 2),
            against_smaller("A player's totals, ms", "stats_ms", 2),
            against_smaller("A race's result, ms", "result_ms", 2),
            against_smaller("A search for a name, ms", "search_ms", 2),
        ],
    ),
    "bystander": Row(
        "A bystander on that database",
        {
            **{case: aged.disturbed(case) for case in ("old_board", "profile", "delete", "strike", "closing")},
            "cluster": aged.strike_in_cluster,
        },
        [
            *bystander_goals("30 ask for a past board", "old_board"),
            *bystander_goals("590 ask for a big profile", "profile"),
            *bystander_goals("A big account is deleted", "delete"),
            *bystander_goals("Its best game is struck", "strike"),
            *bystander_goals("The same in a cluster", "cluster"),
            *bystander_goals("A big day is closed", "closing"),
        ],
    ),
    "reconnect": Row(
        "10,000 clients reconnecting at once",
        {"tilerace": reconnect},
        [Goal("All playing again, s", "tilerace.reconnect_seconds", at_most=5)],
    ),
    "games": Row(
        "Finished games",
        {"tilerace": against("tilerace", "games", "--players", 500, "--rate", 0)},
        [Goal("Stored a second", "tilerace.per_second", at_least=2000)],
    ),
    "ssh": Row(
        "200 SSH sessions at 2 moves a second",
        {"tilerace": ssh.sessions},
        [
            Goal("First screen, s", "tilerace.first_screen_seconds", at_most=0.5),
            Goal("PSS a session, MB", "tilerace.session_mb", at_most=3),
            Goal("Cores in use", "tilerace.cores", at_most=1),
            Goal("Bytes on the wire a move", "tilerace.move_bytes", at_most=2000),
        ],
    ),
    "cluster": Row(
        "Two nodes, 1,000 racers",
        {
            # At 2 moves a second the core has time to spare, so the replies do not time a queue.
            "apart": cluster.racing(apart=True, rate=2),
            "together": cluster.racing(apart=False, rate=2),
            "busy apart": cluster.racing(apart=True, rate=5),
            "busy together": cluster.racing(apart=False, rate=5),
        },
        [
            Goal("Median reply to a relayed move, ms", "apart.p50_ms", "together.p50_ms"),
            Goal("CPU a move, half of them relayed, µs", "apart.cpu_us", "together.cpu_us"),
            Goal("The same at 5 moves a second", "busy apart.cpu_us", "busy together.cpu_us"),
        ],
    ),
    "nodes": Row(
        "90 players finishing games, on PostgreSQL",
        {
            "alone": cluster.finishing(1, alone=True),
            **{f"{count} near": cluster.finishing(count) for count in (1, 2, 3)},
            **{f"{count} far": cluster.finishing(count, round_trip_ms=2) for count in (1, 2, 3)},
            # With as many players as each of three nodes has, and so with batches as big.
            "a third near": cluster.finishing(1, players=cluster.FINISHERS // 3),
            "a third far": cluster.finishing(1, round_trip_ms=2, players=cluster.FINISHERS // 3),
        },
        [
            Goal("Games a second, a lone server", "alone.per_second"),
            Goal("One node", "1 near.per_second"),
            Goal("Two nodes", "2 near.per_second", "1 near.per_second"),
            Goal("Three nodes", "3 near.per_second", "1 near.per_second"),
            Goal("One node, 2 ms from PostgreSQL", "1 far.per_second", "1 near.per_second"),
            Goal("Two nodes, 2 ms from it", "2 far.per_second", "1 far.per_second"),
            Goal("Three nodes, 2 ms from it", "3 far.per_second", "1 far.per_second", at_least=0.9),
            Goal("The same", "3 far.per_second", "1 near.per_second", at_least=0.334),
            *(
                Goal(
                    f"PostgreSQL's CPU a game, µs, {count} {place}",
                    f"{count} {place}.postgres_cpu_us",
                    f"1 {place}.postgres_cpu_us",
                )
                for place in ("near", "far")
                for count in (2, 3)
            ),
            *(
                Goal(
                    f"The same with 30 players a node, 3 {place}",
                    f"3 {place}.postgres_cpu_us",
                    f"a third {place}.postgres_cpu_us",
                    at_most=1.1,
                )
                for place in ("near", "far")
            ),
            Goal("Waiting for locks, ms a second, 3 near", "3 near.lock_wait_ms", at_most=1),
            Goal("The same, 3 far", "3 far.lock_wait_ms", at_most=1),
        ],
    ),
}
