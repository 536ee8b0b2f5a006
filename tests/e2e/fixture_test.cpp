// The files that released versions wrote. The values here are what their players were told.
#include "proto/replay_file.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/e2e/steps.hpp"

namespace tilerace::test {
namespace {

std::string format_1(std::string_view name) {
  return read_file(std::filesystem::path{TILERACE_SOURCE_DIR} / "tests/fixtures/format-1" / name);
}

struct ServingFormat1 {
  ScratchFolder folder;
  RunningServer server{{"--data", with_fixture(folder)}};
  LineClient client{server.port()};

  static std::string with_fixture(const ScratchFolder& data) {
    write_file(data / "tilerace.db", format_1("tilerace.db"));
    return data.path();
  }

  proto::LeaderboardEntry leader_of(const std::string& board) {
    return client.ask<proto::Leaderboard>(proto::GetLeaderboard{board}).entries.at(0);
  }
};

}  // namespace

TEST_CASE("a replay file of format 1 still verifies") {
  const auto replay = proto::read_replay_file(format_1("replay.json"));
  CHECK(proto::verify(replay.value()).value().score == 136);
}

TEST_CASE_METHOD(ServingFormat1, "a database of format 1 keeps its accounts, results and replays") {
  client.ask<proto::Welcome>(proto::Hello{.name = "ada", .password = "correct horse"});
  const auto profile = client.ask<proto::Profile>(proto::GetProfile{});
  CHECK(profile.games == 4);
  CHECK(profile.ratings.at(0).rating == 1662);
  CHECK(profile.ratings.at(0).history.size() == 1);

  CHECK(leader_of("score-classic-6x6").value == 4984);
  CHECK(leader_of("time-classic-6x6-512").value == 896);
  CHECK(leader_of("daily-2026-12-25").value == 36);
  CHECK(leader_of("wins").name == "Ada");

  const auto saved = proto::read_replay_file(format_1("replay.json")).value();
  auto served = client.ask<proto::Replay>(proto::GetReplay{saved.game});
  served.signed_by = served.signature = std::nullopt;
  CHECK(proto::write_replay_file(served) == proto::write_replay_file(saved));
  CHECK(proto::verify(client.ask<proto::Replay>(proto::GetReplay{"5r17kedw7gb1v"})));
}

TEST_CASE_METHOD(ServingFormat1,
                 "a database of format 1 has its bans listed, and can be refunded") {
  CHECK(server.command({"admin", "bans"}).out.starts_with("Eve\tsince unknown"));
  CHECK(client.sign_in("5b7e67d01e18792a007b0d5072df040599f8d8099aedd3ded321a85901607c0d").name);
  CHECK(server.command({"admin", "refund", "Ada"}).out.starts_with("Gave 1 player back 162"));
  CHECK(client.await<proto::Notice>().code == proto::NoticeCode::refund);
  CHECK(client.ask<proto::Profile>(proto::GetProfile{}).ratings.at(0).rating == 1500);
}

TEST_CASE_METHOD(ServingFormat1, "a database of format 1 keeps its tokens and games in progress") {
  CHECK(client.sign_in("5b7e67d01e18792a007b0d5072df040599f8d8099aedd3ded321a85901607c0d").name ==
        "Zoë");
  const auto game = client.await<proto::GameState>();
  CHECK(game.game == "7hf23gnk7pmwe");
  CHECK(game.seq == 15);
  CHECK(game.score == 17);

  CHECK(client.ask<proto::Race>(proto::WatchRace{"3MHMPH"}).state == proto::RaceState::paused);
  CHECK(client.await<proto::Progress>().players.at(0).score == 20);
}

TEST_CASE_METHOD(ServingFormat1, "only the start that migrates a database says so") {
  CHECK_THAT(server.stop().err, mentions("migrating the database from format 1 to "));
  server.start();
  CHECK_THAT(server.stop().err, !mentions("migrating"));
  CHECK_THAT(RunningServer{}.stop().err, !mentions("migrating"));
}

TEST_CASE("a database of format 1 keeps its bans") {
  const ScratchFolder folder;
  ServingFormat1::with_fixture(folder);
  const auto store = store::open_sqlite(folder / "tilerace.db");
  CHECK(store->account_named("Eve").value().banned);
  CHECK(store->banned_addresses() == std::vector<std::string>{"192.0.2.1"});
}

}  // namespace tilerace::test
