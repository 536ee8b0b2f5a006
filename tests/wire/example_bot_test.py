"""Runs examples/bot.py against a real server."""
import re
import subprocess
import sys
import unittest

from schema import ROOT
from server import PATIENCE_S, Server


def run_bot(server, **environment):
    command = [sys.executable, ROOT / "examples/bot.py", "Robo", "127.0.0.1", str(server.port)]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE_S, check=False
    )


def score_of(run):
    assert run.returncode == 0, run.stderr
    return int(re.search(r"Robo scored (\d+)", run.stdout)[1])


class ExampleBot(unittest.TestCase):
    def test_it_plays_until_stuck_is_ranked_as_a_bot_and_comes_back_with_its_token(self):
        with Server() as server:
            first = run_bot(server)
            second = run_bot(server, TILERACE_TOKEN=re.search(r"TOKEN=(\S+)", first.stdout)[1])
            board = server.get("/api/v1/leaderboards/score-classic-4x4?bots=true")
            profile = server.get("/api/v1/players/Robo")

        rows = [(entry["name"], entry["value"]) for entry in board["entries"]]
        self.assertEqual(rows, [("Robo", max(score_of(first), score_of(second)))])
        self.assertEqual([game["reason"] for game in profile["recent"]], ["stuck", "stuck"])

    def test_a_refusal_ends_it_with_one_line(self):
        with Server() as server:
            run = run_bot(server, TILERACE_TOKEN="forged")
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"\A.*token.*\n\Z")


if __name__ == "__main__":
    unittest.main()
