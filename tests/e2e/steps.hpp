// What players do, and what hosts see, in many of these tests.
#pragma once

#include "tests/support/line_client.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/running_server.hpp"

namespace tilerace::test {

inline const std::string classic_scores = "score-classic-4x4";

// Makes `count` moves, round and round, and returns the reply to the last.
proto::Moved make_moves(LineClient& player, int count);
// Plays a short solo game, and resigns it.
proto::GameOver finish_a_game(LineClient& player);
// Returns the race's code, once both have their boards.
std::string start_race(LineClient& host, LineClient& guest, const proto::RaceSettings& settings);

// The page as the API gives it.
std::string leaderboard_of(const RunningServer& server, const std::string& board = classic_scores);

// Checks that the program failed with a single line, and returns that.
std::string complaint_of(const Finished& finished, int status = 1);

}  // namespace tilerace::test
