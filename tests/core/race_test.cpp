// The rules of a race: its modes, its deadlines, and every way in which it ends.
#include "scenes.hpp"

namespace tilerace::harness {

TEST_CASE_METHOD(Pair, "nobody sees a board or moves before the countdown ends") {
  gather(sprint(512), {&ada, &bob});
  const auto counting = ada.latest<Race>();
  CHECK((counting.state == RaceState::countdown && counting.starts_in == 3s));
  Client fan = watcher(server);
  fan.ask<Race>(WatchRace{code});
  server.pass(countdown - 1ms);
  CHECK(ada.refusal(Move{}) == Code::no_game);
  CHECK((ada.take_all() + bob.take_all() + fan.take_all()).empty());

  server.pass(1ms);
  CHECK(ada.take_all() == "race game progress");
  CHECK(fan.take_all() == "race progress");
  CHECK(ada.game().commitment == bob.game().commitment);
}

TEST_CASE_METHOD(Pair, "a countdown stops at zero when the server has stalled") {
  gather(sprint(512), {&ada, &bob});
  // A crowded room announces a drop a moment later, which is still before the start.
  for (int fan = 0; fan < 20; ++fan) watcher(server).ask<Race>(WatchRace{code});
  ada.take_all();
  bob.drop();
  server.stall(countdown + 1s);
  server.settle();
  const auto late = ada.take<Race>();
  CHECK((late.state == RaceState::countdown && late.starts_in == 0s));
}

TEST_CASE("with no countdown the reply to joining still comes before the game") {
  Pair pair{.server = Server{{.countdown = 0s}}};
  pair.code = pair.ada.ask<Race>(CreateRace{with_own_tiles(sprint(512))}).code;
  pair.bob.send(JoinRace{pair.code});
  CHECK(pair.bob.take_all() == "race race game progress");
  CHECK(pair.ada.game().commitment != pair.bob.game().commitment);
}

TEST_CASE_METHOD(Pair, "a sprint for two ends when the first makes the target") {
  race(sprint(16));
  const Moved last = ada.play_to_end();
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Ada finished, 2 Bob decided");
  CHECK(over.standings[0].time == static_cast<int>(last.seq) * Client::human_gap);
  CHECK(over.standings[0].summary.starts_with("Was first to 16, in 0:0"));
  CHECK(over.standings[1].summary == "Was still playing, short of 16.");
  CHECK(commit_to(over.standings[0].seed) == ada.game().commitment);
  CHECK(bob.take_all().ends_with("progress game_over race race_over"));
  CHECK(ranks(board("wins")) == "1 Ada");
}

TEST_CASE_METHOD(Pair, "finishers rank by time, and those of the same millisecond share a place") {
  Client cy = player(server, "Cy");
  Client di = player(server, "Di");
  Client ed = player(server, "Ed");
  race(sprint(16), {&cy, &di, &ed});
  bob.play_to_end(0ms);
  cy.play_to_end(0ms);
  server.pass(1ms);
  ada.play_to_end(0ms);
  di.play_to_score(4);
  ed.ask<GameOver>(Resign{});
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) ==
        "1 Bob finished, 1 Cy finished, 3 Ada finished, 4 Di decided, 5 Ed resigned");
  CHECK(over.standings[2].summary == "Made 16, 0:00.001 after the winner.");
  CHECK(board("wins").total == 0);
}

TEST_CASE_METHOD(Pair, "a sprint that nobody finishes ends by score after 30 minutes") {
  race(sprint(1 << 20, huge));
  bob.play_to_score(500);
  while (!ada.has<RaceOver>()) {
    for (Client* racer : {&ada, &bob}) racer->move(0s);
    server.pass(50s);
  }
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Bob time, 2 Ada time");
  CHECK(over.standings[0].time == 30min);
}

TEST_CASE_METHOD(Pair, "a timed race takes a move just before its deadline and none on it") {
  race(timed(10s));
  server.pass(10s - 1ms);
  const Moved last = bob.play_to_score(4, 0ms);
  server.disk().set(Disk::State::stalled);
  server.pass(1ms);
  CHECK(ada.refusal(Move{}) == Code::no_game);
  server.disk().set(Disk::State::working);
  server.settle();
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Bob time, 2 Ada time");
  CHECK(over.standings[0].score == last.score);
  CHECK(over.standings[1].summary.ends_with("points behind."));
}

TEST_CASE_METHOD(Pair, "a stuck racer's score stands until the last one playing passes it") {
  race(timed(300s, tiny));
  const Score stuck_at = ada.play_to_end().score;
  CHECK_FALSE(ada.take<GameOver>().seed);
  CHECK(bob.refusal(GetReplay{ada.game().game}) == Code::seed_hidden);

  // The same moves on the same tiles only draw level.
  CHECK(bob.play_to_end().score == stuck_at);
  const auto over = bob.take<RaceOver>();
  CHECK(standings(over) == "1 Ada stuck, 1 Bob stuck");
  CHECK(over.standings[0].summary == "Ran out of moves, sharing the highest score.");
  CHECK(verifies(bob.ask<Replay>(GetReplay{ada.game().game})));
  CHECK(board("score-classic-2x2").total == 0);
}

TEST_CASE_METHOD(Pair, "the move that decides a race says that its game is over") {
  race(timed(300s));
  const Score left_at = ada.play_to_score(20).score;
  ada.drop();
  server.pass(30s);
  const Moved last = bob.play_to_end();
  CHECK((last.score > left_at && last.score < left_at + 64));
  CHECK(standings(bob.take<RaceOver>()) == "1 Bob decided, 2 Ada abandoned");
}

TEST_CASE_METHOD(Pair, "a game on its own tiles counts, and shows its seed, while the race runs") {
  Client cy = player(server, "Cy");
  race(with_own_tiles(timed(300s)), {&cy});
  ada.play_to_score(8);
  CHECK(ada.ask<GameOver>(Resign{}).seed);
  CHECK(ranks(board("score-classic-4x4")) == "1 Ada");
  CHECK_FALSE(ada.has<RaceOver>());
}

TEST_CASE_METHOD(Pair, "a knockout drops the lowest at each bell, and of equals the later") {
  Client cy = player(server, "Cy");
  Client di = player(server, "Di");
  race(knockout(10s), {&cy, &di});
  ada.play_to_score(8, 0ms);
  cy.play_to_score(8, 1ms);
  bob.play_to_score(8, 1ms);
  di.play_to_score(40, 0ms);
  server.pass(10s);
  const auto after_bell = ada.latest<Race>();
  CHECK((after_bell.elapsed == 10s && after_bell.remaining == 10s));
  CHECK(bob.take<GameOver>().reason == Reason::eliminated);
  CHECK_FALSE(cy.has<GameOver>());
  server.pass(20s);
  CHECK(standings(ada.take<RaceOver>()) ==
        "1 Di decided, 2 Ada eliminated, 3 Cy eliminated, 4 Bob eliminated");
}

TEST_CASE_METHOD(Pair, "a knockout drops those with no score together") {
  Client cy = player(server, "Cy");
  race(knockout(10s, tiny), {&cy});
  cy.play_to_end();
  server.pass(10s);
  CHECK(standings(ada.take<RaceOver>()) == "1 Cy stuck, 2 Ada eliminated, 2 Bob eliminated");
}

TEST_CASE_METHOD(Pair, "a knockout in which nobody scores is a tie, and says so") {
  race(knockout(10s));
  server.pass(10s);
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Ada eliminated, 1 Bob eliminated");
  CHECK(over.standings.at(0).summary == "Was level with all who were left at 0:10.000.");
}

TEST_CASE_METHOD(Pair, "a racer whose game has ended can still drop out at a bell") {
  Client cy = player(server, "Cy");
  race(knockout(40s), {&cy});
  cy.drop();
  ada.play_to_score(8);
  bob.play_to_score(8);
  server.pass(40s);
  bob.ask<GameOver>(Resign{});
  CHECK(standings(ada.take<RaceOver>()) == "1 Ada decided, 2 Cy eliminated, 3 Bob resigned");
  CHECK(ada.ask<Replay>(GetReplay{cy.game().game}).reason == Reason::abandoned);
}

TEST_CASE_METHOD(Pair, "who resigns or leaves while playing comes last, whatever their score") {
  Client cy = player(server, "Cy");
  race(timed(300s), {&cy});
  ada.play_to_score(100);
  bob.play_to_score(50);
  ada.ask<GameOver>(Resign{});
  bob.ask(LeaveRace{});
  CHECK(standings(bob.take<RaceOver>()) == "1 Cy decided, 2 Ada resigned, 2 Bob resigned");
  CHECK(names(cy.latest<Race>()) == "Ada Cy");
}

TEST_CASE_METHOD(Pair, "who is done may go elsewhere, keeps their place and hears the result") {
  Client cy = player(server, "Cy");
  race(sprint(8), {&cy});
  CHECK(ada.refusal(CreateRace{}) == Code::game_in_progress);
  CHECK(ada.refusal(Queue{}) == Code::game_in_progress);
  ada.play_to_end();
  ada.ask<Race>(CreateRace{sprint(8)});
  bob.play_to_end();
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Ada finished, 2 Bob finished, 3 Cy decided");
  CHECK((over.code == code && over.you == 0));
}

TEST_CASE_METHOD(Pair, "a dropped racer's seat is held for 30 seconds while the clock runs") {
  race(timed(300s));
  const Moved last = ada.play_to_score(8);
  ada.drop();
  server.pass(30s - 1ms);
  CHECK(bob.latest<Progress>().players.at(0).status == Status::away);

  SECTION("and they come back") {
    CHECK(ada.come_back().code == code);
    CHECK(ada.take_all() == "race progress game");
    CHECK((ada.game().board == last.board && ada.game().elapsed > 30s));
    server.pass(1s);
    CHECK(bob.latest<Progress>().players.at(0).status == Status::playing);
  }
  SECTION("and then their score stands") {
    server.pass(51ms);
    const RacerProgress gone = bob.latest<Progress>().players.at(0);
    CHECK((gone.reason == Reason::abandoned && gone.time > 30s && gone.time < 40s));
    bob.ask<GameOver>(Resign{});
    CHECK(standings(bob.take<RaceOver>()) == "1 Ada abandoned, 2 Bob resigned");
  }
}

TEST_CASE_METHOD(Pair, "a racer who makes no move for 60 seconds is out") {
  race(timed(300s));
  server.pass(59s);
  bob.play_to_score(4, 0ms);
  server.pass(999ms);
  CHECK_FALSE(ada.has<GameOver>());
  server.pass(1ms);
  const auto over = ada.take<RaceOver>();
  CHECK(standings(over) == "1 Bob decided, 2 Ada abandoned");
  CHECK(over.standings[1].summary.starts_with("Was away or idle too long"));
}

TEST_CASE_METHOD(Pair, "a racer who drops during the countdown is dealt in and can come back") {
  gather(timed(300s), {&ada, &bob});
  ada.drop();
  server.pass(countdown + 29s);
  CHECK(bob.latest<Progress>().players.at(0).status == Status::away);
  ada.come_back();
  CHECK(ada.move().seq == 1);
}

TEST_CASE_METHOD(Pair, "leaving during the countdown calls a race for two off") {
  gather(with_own_tiles(sprint(512)), {&ada, &bob});
  ada.ask(LeaveRace{});
  const auto over = bob.take<RaceOver>();
  CHECK(over.is_void);
  CHECK(over.standings[1].summary ==
        "The race was called off, as a rival left during the countdown.");
  const auto replay = bob.ask<Replay>(GetReplay{over.standings[0].game});
  CHECK(replay.started_at == replay.at);
  server.pass(countdown);
  CHECK_FALSE(bob.has<GameState>());
  CHECK(board("wins").total + board("score-classic-4x4").total == 0);
}

TEST_CASE_METHOD(Pair, "a race that everybody drops out of ends once and leaves nothing") {
  race(timed(300s));
  bob.play_to_score(4);
  ada.drop();
  bob.drop();
  server.pass(30s + 15min);
  const auto stats = server.core().stats();
  CHECK(stats.rooms + stats.games + stats.connections == 0);
  ada.come_back();
  CHECK(standings(ada.take<RaceOver>()) == "1 Bob abandoned, 2 Ada abandoned");
  CHECK(ada.take_all().empty());
  CHECK(board("wins").entries.at(0).value == 1);
}

TEST_CASE_METHOD(Pair, "a result is told at each hello until the client is heard from after it") {
  race(sprint(8));
  bob.play_to_end();
  for (int hello = 0; hello < 2; ++hello) {
    ada.come_back();
    CHECK(ada.take<RaceOver>().code == code);
  }
  ada.ask<Races>(GetRaces{});
  ada.come_back();
  CHECK_FALSE(ada.has<RaceOver>());
}

TEST_CASE_METHOD(Pair, "race times and deadlines do not follow a jump of the wall clock") {
  race(timed(10s));
  server.jump_wall_clock(GENERATE(Millis{48h}, Millis{-48h}));
  ada.play_to_score(4, 0ms);
  server.pass(10s - 1ms);
  CHECK_FALSE(ada.has<RaceOver>());
  server.pass(1ms);
  CHECK(ada.take<RaceOver>().standings.at(0).time == 10s);
}

TEST_CASE_METHOD(Pair, "a key that moves nothing does not keep a racer from being idle") {
  race(timed(600s, huge));
  while (ada.ask<Moved>(Move{Direction::left}).spawn) server.pass(50ms);
  for (int tens = 0; tens < 5; ++tens) {
    bob.move(10s);
    REQUIRE_FALSE(ada.ask<Moved>(Move{Direction::left}).spawn);
  }
  bob.move(0s);
  server.pass(10s);
  CHECK(ada.take<GameOver>().reason == Reason::abandoned);
}

}  // namespace tilerace::harness
