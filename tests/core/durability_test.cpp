// Restarts, crashes and a failing store.
#include "scenes.hpp"

namespace tilerace::harness {

TEST_CASE_METHOD(Pair, "a clean stop tells everybody and loses no move") {
  ada.ask<GameState>(NewGame{});
  const Moved last = ada.play(7, 0ms);
  restart();
  CHECK((ada.take<Notice>().code == NoticeCode::stopping && ada.closed()));
  ada.come_back();
  CHECK((ada.game().seq == 7 && ada.game().board == last.board));
}

TEST_CASE_METHOD(Pair,
                 "the journaled moves of a game with unfamiliar rules wait for a newer release") {
  ada.ask<GameState>(NewGame{.variant = huge});
  bob.ask<GameState>(NewGame{});
  ada.play(9);
  bob.play(5);
  server.pass(1s);
  server.crash();
  server.disk().run_script("UPDATE games SET rules = 'newer' WHERE size = '8x8'");
  server.start();
  ada.come_back();
  CHECK_FALSE(ada.has<GameState>());
  bob.come_back();
  CHECK(bob.game().seq == 5);

  server.crash();
  server.disk().run_script("UPDATE games SET rules = 'classic'");
  server.start();
  ada.come_back();
  CHECK(ada.take<GameState>().seq == 9);
}

TEST_CASE_METHOD(Pair, "a crash loses at most the last second of a game") {
  const auto game = ada.ask<GameState>(NewGame{.variant = huge}).game;
  for (const int moves : {3, 14, 599, 606, 27}) {
    const Moved last = ada.play(moves, 100ms);
    restart_after_crash();
    ada.come_back();
    CHECK((ada.game().seq <= last.seq && ada.game().seq + 10 >= last.seq));
  }
  ada.ask<GameOver>(Resign{});
  CHECK(verifies(ada.ask<Replay>(GetReplay{game})));
}

TEST_CASE_METHOD(Pair, "a crowd's moves are journaled a few games at a time, and none is lost") {
  constexpr int crowd_size = 190;
  std::vector<Client> crowd;
  for (int index = 0; index < crowd_size; ++index) {
    crowd.push_back(player(server, "Player " + std::to_string(index)));
    crowd.back().ask<GameState>(NewGame{.variant = huge});
  }
  // The second run ends as the games fall due to be saved under their own ids.
  const int rounds = GENERATE(1, 120);
  for (int round = 0; round < rounds; ++round) {
    server.pass(round == 0 ? 0ms : 500ms);
    for (Client& client : crowd) client.move(0ms);
  }
  server.pass(499ms);
  const std::size_t entries = server.store().journal().size();
  server.pass(1ms);
  REQUIRE(server.store().journal().size() == entries);

  // In the middle of gathering, some games move on and some are put away.
  for (Client& client : crowd) client.move(0ms);
  for (std::size_t index = 0; index < crowd.size(); index += 7) crowd[index].drop();
  SECTION("in a stop") {
    restart();
  }
  SECTION("in a crash a second later") {
    server.pass(1s);
    restart_after_crash();
  }
  for (Client& client : crowd) {
    const Cells board = client.game().board;
    client.come_back();
    REQUIRE((client.game().board == board && std::cmp_equal(client.game().seq, rounds + 1)));
  }
}

TEST_CASE_METHOD(Pair, "a late move of 40,000 costs no more to store than an early one") {
  ada.ask<GameState>(NewGame{.variant = huge});
  const auto bytes_for_next = [&](int moves) {
    const std::size_t before = server.disk().bytes_written();
    // Going round keeps a large board open for longer than hugging a corner does.
    const std::array round{Direction::left, Direction::down, Direction::right, Direction::up};
    for (int move = 0; move < moves; ++move) {
      server.pass(50ms);
      ada.ask<Moved>(Move{round.at(move % round.size())});
    }
    return server.disk().bytes_written() - before;
  };
  const std::size_t early = bytes_for_next(2500);
  bytes_for_next(35'000);
  CHECK(bytes_for_next(2500) < early * 5 / 4);
  CHECK(ada.game().moves >= 39'990);
  CHECK(server.store().journal().size() <= 121);
}

TEST_CASE_METHOD(Pair, "a race comes back paused, and counts down once its racers are back") {
  race(timed(60s));
  const Moved last = ada.play(5, 1s);
  server.pass(1s);
  GENERATE(true, false) ? restart() : restart_after_crash();
  server.pass(20s);

  CHECK(ada.come_back().code == code);
  const auto paused = ada.take<Race>();
  CHECK((paused.state == RaceState::paused && paused.elapsed == 6s && paused.remaining == 54s));
  CHECK(ada.take<GameState>().board == last.board);
  CHECK(ada.refusal(Move{.seq = 6}) == Code::race_paused);
  CHECK(ada.refusal(Move{.seq = 7}) == Code::race_paused);
  bob.come_back();
  CHECK(ada.latest<Race>().state == RaceState::countdown);
  CHECK_FALSE(bob.has<GameState>());
  server.pass(countdown);
  CHECK(bob.count(GameState::type) == 1);
  CHECK(ada.take<GameState>().elapsed == 6s);
  CHECK(ada.move(0ms).seq == 6);
  server.pass(54s);
  CHECK(ada.take<RaceOver>().standings.at(0).time == 60s);
}

TEST_CASE_METHOD(Pair, "a paused race waits 30 seconds for a racer, and then goes on without") {
  race(timed(300s));
  restart_after_crash();
  ada.come_back();
  server.pass(30s - 1ms);
  CHECK(ada.latest<Race>().state == RaceState::paused);
  server.pass(1ms + countdown);
  ada.play_to_score(4);
  server.pass(30s);
  CHECK(standings(ada.take<RaceOver>()) == "1 Ada decided, 2 Bob abandoned");
}

TEST_CASE_METHOD(Pair, "a knockout remembers across a crash who is out and when the next bell is") {
  Client cy = player(server, "Cy");
  race(knockout(10s), {&cy});
  ada.play_to_score(40, 0ms);
  bob.play_to_score(4, 0ms);
  server.pass(13s);
  restart_after_crash();
  for (Client* racer : {&ada, &bob}) racer->come_back();
  CHECK(ada.latest<Race>().remaining == 7s);
  server.pass(countdown + 7s);
  CHECK(standings(ada.take<RaceOver>()) == "1 Ada decided, 2 Bob eliminated, 3 Cy eliminated");
}

TEST_CASE_METHOD(Pair, "a result stored just before a crash is told later and counted once") {
  rated_race();
  ada.move();
  server.latency = [] { return 10ms; };
  ada.send(Resign{});
  while (!server.store().unfinished_races().empty()) server.pass(1ms);
  restart_after_crash();
  CHECK_FALSE(bob.has<RaceOver>());

  server.latency = [] { return 0ms; };
  server.pass(1s);
  bob.come_back();
  CHECK(bob.take<RaceOver>().standings.at(0).rating == 1662);
  CHECK(bob.ask<Profile>(GetProfile{}).ratings.at(0).games == 1);
  CHECK(board("wins").entries.at(0).value == 1);
}

TEST_CASE_METHOD(Pair, "a result is told again if only keys in flight have come since") {
  race(sprint(8));
  ada.play_to_end();
  bob.send(GENERATE(Request{Move{}}, Request{Resign{}}));
  server.settle();
  bob.take_all();
  bob.drop();
  bob.come_back();
  CHECK(standings(bob.take<RaceOver>()) == "1 Ada finished, 2 Bob decided");

  bob.ask(LeaveRace{});
  bob.come_back();
  CHECK_FALSE(bob.has<RaceOver>());
}

TEST_CASE_METHOD(Pair, "while the store fails games go on, and their results wait for it") {
  race(sprint(32));
  server.disk().set(GENERATE(Disk::State::full, Disk::State::gone));
  ada.play_to_end();
  server.pass(10min);
  CHECK(bob.take<Notice>().code == NoticeCode::store_failing);
  CHECK((!ada.has<GameOver>() && !ada.has<RaceOver>() && board("wins").total == 0));

  server.disk().set(Disk::State::working);
  server.pass(1s);
  CHECK(bob.take<Notice>().code == NoticeCode::store_recovered);
  CHECK(standings(ada.take<RaceOver>()) == "1 Ada finished, 2 Bob decided");
  CHECK(board("wins").entries.at(0).value == 1);
}

TEST_CASE_METHOD(Pair, "with a full disk nothing new starts, and no move is lost once it is not") {
  ada.ask<GameState>(NewGame{.variant = huge});
  ada.move();
  server.settle();
  server.disk().set(Disk::State::full);
  const Moved last = ada.play(1000, 1s);
  for (const Request& request : {Request{NewGame{.abandon = true}},
                                 {Resign{}},
                                 {CreateRace{}},
                                 {Queue{}},
                                 {ResumeGame{.daily = true}},
                                 {DeleteAccount{"Ada"}}}) {
    CHECK(ada.refusal(request) == Code::unavailable);
  }
  CHECK(ada.ask<AccountExport>(ExportAccount{}).total == 1);
  CHECK(Client{server}.refusal(Hello{.name = "Cy"}) == Code::unavailable);
  bob.come_back();
  CHECK(bob.take<Notice>().code == NoticeCode::store_failing);
  CHECK(server.jobs_waiting() == 1);

  server.disk().set(Disk::State::working);
  server.pass(2s);
  restart_after_crash();
  ada.come_back();
  CHECK(ada.game().board == last.board);
  player(server, "Cy");
}

TEST_CASE("a save does not bring back the game of a player whom another node has deleted") {
  Server server;
  Client ada = player(server, "Ada");
  const GameId game = parse_game_id(ada.ask<GameState>(NewGame{}).game).value();
  ada.play(3);  // the first move is saved at once, and the rest at the stop
  const PlayerId id = server.store().account_named("Ada").value().id;
  server.store().delete_account(id);
  while (server.store().purge_some(id, 100)) continue;

  server.stop();
  server.start();
  CHECK_FALSE(server.store().game(game));
  CHECK(server.store().moves(game, {0, 10}).empty());
}

}  // namespace tilerace::harness
