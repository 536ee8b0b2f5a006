#include "tests/e2e/steps.hpp"

#include <algorithm>

namespace tilerace::test {

proto::Moved make_moves(LineClient& player, int count) {
  proto::Moved last;
  for (int move = 0; move < count; ++move) {
    last = player.ask<proto::Moved>(proto::Move{directions.at(move % directions.size())});
  }
  return last;
}

proto::GameOver finish_a_game(LineClient& player) {
  player.ask<proto::GameState>(proto::NewGame{});
  // Too few to fill the board.
  make_moves(player, 12);
  return player.ask<proto::GameOver>(proto::Resign{});
}

std::string start_race(LineClient& host, LineClient& guest, const proto::RaceSettings& settings) {
  std::string code = host.ask<proto::Race>(proto::CreateRace{proto::completed(settings)}).code;
  guest.ask<proto::GameState>(proto::JoinRace{code});
  host.await<proto::GameState>();
  return code;
}

std::string leaderboard_of(const RunningServer& server, const std::string& board) {
  const HttpReply reply = http_get(server.http_port(), "/api/v1/leaderboards/" + board);
  REQUIRE(reply.status == 200);
  return reply.body;
}

std::string complaint_of(const Finished& finished, int status) {
  INFO(finished.err);
  CHECK(finished.status == status);
  CHECK(finished.err.starts_with("tilerace-server: "));
  CHECK(std::ranges::count(finished.err, '\n') == 1);
  return finished.err;
}

}  // namespace tilerace::test
