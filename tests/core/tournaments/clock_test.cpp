// Arenas and marathons: the formats that the clock ends.
#include <map>

#include "event.hpp"

namespace tilerace::harness {

TEST_CASE_METHOD(Event,
                 "an arena counts a race that ends just in time, and not one that ends late") {
  begin(arena(10s), 4);
  server.pass(7s - 100ms);
  server.latency = [] { return 500ms; };
  finish_race(p(2));
  server.pass(5s);
  server.latency = [] { return 0ms; };
  CHECK(look().state == TournamentState::over);
  finish_race(p(3));
  CHECK(p(3).has<RaceOver>());
  CHECK(table() == "1 P2 2, 2 P3 0, 2 P4 0, 4 P1 0");
  const auto races = host.ask<TournamentRaces>(GetTournamentRaces{code}).races;
  CHECK((!races.at(0).counts && races.at(1).counts));
}

TEST_CASE_METHOD(
    Event, "somebody who has left, sits out or is removed is not paired, and keeps their points") {
  begin(arena(), 3);
  finish_race(p(1));
  const int how = GENERATE(0, 1, 2);
  if (how == 0) p(1).ask<Tournament>(LeaveTournament{code});
  if (how == 1) p(1).ask<Tournament>(SitOutTournament{code});
  if (how == 2) CHECK(host.ask<Tournament>(RemoveEntrant{{code}, "p1"}).removed->at(0) == "P1");
  p(1).take_all();
  for (int seconds = 0; seconds < 20; ++seconds) play_a_second();
  CHECK_FALSE(p(1).has<Race>());

  if (how == 2) {
    CHECK(p(1).refusal(JoinTournament{code}) == Code::not_allowed);
    host.ask<Tournament>(ReadmitEntrant{{code}, "P1"});
  }
  CHECK(p(1).ask<Tournament>(JoinTournament{code}).you->points == 2);
  CHECK(look().total == 3);
  for (int seconds = 0; seconds < 10; ++seconds) play_a_second();
  CHECK(p(1).has<Race>());
}

TEST_CASE_METHOD(Event, "readmitting somebody who had left does not enter them again") {
  begin(arena(), 2);
  finish_race(p(1));
  p(1).ask<Tournament>(LeaveTournament{code});
  for (int times = 0; times < 2; ++times) host.ask<Tournament>(RemoveEntrant{{code}, "P1"});
  restart();
  CHECK(p(1).refusal(JoinTournament{code}) == Code::not_allowed);
  host.ask<Tournament>(ReadmitEntrant{{code}, "P1"});
  server.pass(10s);
  CHECK(own(p(1)).next == NextStep::left);
  CHECK(server.core().stats().races == 0);
  CHECK(p(1).ask<Tournament>(JoinTournament{code}).you->points == 2);
}

TEST_CASE_METHOD(Event, "leaving an arena's race loses it, and the streak with it") {
  begin(arena(), 2);
  while (own(p(1)).points < 4) play_a_second();
  CHECK(own(p(1)).on_streak);
  server.pass(3s + countdown);
  p(1).ask<Tournament>(LeaveTournament{code});
  CHECK_FALSE(p(1).ask<Tournament>(JoinTournament{code}).you->on_streak);
  CHECK(table() == "1 P1 4, 2 P2 2");
}

TEST_CASE_METHOD(Event, "an idle player costs an arena one race, and is then left out") {
  begin(arena(), 3);
  p(2).play_to_score(4);
  server.pass(30s);
  CHECK(own(p(1)).next == NextStep::absent);
  for (int seconds = 0; seconds < 30; ++seconds) play_a_second();
  const auto rows = look().standings;
  CHECK(rows.at(0).games > 4);
  CHECK(std::ranges::find(rows, "P1", &TournamentStanding::name)->games == 1);
}

TEST_CASE_METHOD(Event, "nobody waits long in a small arena, however slow the other races are") {
  const int entrants = GENERATE(4, 5, 6);
  begin(arena(), entrants);
  std::map<int, int> waited;
  for (int seconds = 0; seconds < 25; ++seconds) {
    server.pass(1s);
    for (const int quick : {1, 2, 5}) {
      if (quick > entrants) continue;
      finish_race(p(quick));
      waited[quick] = own(p(quick)).next == NextStep::pairing ? waited[quick] + 1 : 0;
      CHECK(waited[quick] <= 5);
    }
  }
  CHECK(look().standings.at(0).games >= 3);
}

TEST_CASE_METHOD(Event, "an arena's clock stands while it is paused") {
  begin(arena(60s), 2);
  CHECK(host.ask<Tournament>(PauseTournament{code}).remaining == 57s);
  finish_race(p(1));
  server.pass(600s);
  restart();
  CHECK((own(p(1)).next == NextStep::resume && own(p(1)).points == 2));
  CHECK(host.ask<Tournament>(ResumeTournament{code}).ends_at == server.wall() + 57s);
}

TEST_CASE_METHOD(Event, "an arena whose time is up cannot be paused, even before it has noticed") {
  begin(arena(60s), 2);
  server.jump_wall_clock(60s);
  CHECK(host.refusal(PauseTournament{code}) == Code::not_allowed);
  server.pass(2s);
  CHECK(look().state == TournamentState::over);
}

TEST_CASE_METHOD(Event, "a bracket keeps its final though the clock is behind the race's date") {
  begin(bracket(), 2);
  server.disk().set(Disk::State::stalled);
  p(2).send(Resign{});
  server.pass(1ms);
  server.jump_wall_clock(-1s);
  server.disk().set(Disk::State::working);
  server.pass(1s);
  CHECK(look().state == TournamentState::over);
  CHECK(look().matches.value().at(0).winner == 1);
  CHECK(host.ask<TournamentRaces>(GetTournamentRaces{code}).races.at(0).counts);
}

TEST_CASE_METHOD(Event,
                 "a restart counts each race of a match, whatever the order of their dates") {
  begin(bracket(2), 2);
  const auto lose = [this](int number) {
    p(number).ask<GameOver>(Resign{});
    server.pass(6s + countdown);
  };
  lose(1);
  server.jump_wall_clock(-1h);
  lose(2);
  server.disk().reject("INTO tournament_entrants");  // so that it cannot finish
  server.expects_faults = true;
  lose(2);
  server.disk().reject({});
  restart();
  server.pass(5s);
  CHECK(look().state == TournamentState::over);
  CHECK(look().standings.at(0).games == 3);
}

TEST_CASE(
    "a large arena pairs everybody within 3 s, and a race costs the store no more for its size") {
  const auto work_of_a_race = [](int entrants) {
    Event event{{.rate_limits = false}};
    event.open(arena(), entrants);
    event.host.ask<Tournament>(StartTournament{event.code});
    event.server.pass(1s);
    CHECK(event.look().racing == entrants / 2);
    event.server.pass(countdown + 1s);
    for (Client& one : event.players) one.take_all();

    const std::int64_t before = event.server.disk().work();
    event.p(1).ask<GameOver>(Resign{});
    event.server.pass(3s);
    CHECK(event.look().racing == entrants / 2);
    CHECK(event.p(2).latest<TournamentYou>().you.points == 2);
    CHECK(event.p(3).has<Tournament>() == (entrants < 256));
    return event.server.disk().work() - before;
  };
  CHECK(work_of_a_race(300) <= work_of_a_race(4) * 5 / 4);
}

TEST_CASE("a big arena starts its races and tells its entrants a few at a time") {
  Event event{{.rate_limits = false}};
  event.open(arena(), 300);
  event.server.pass(2s);
  for (Client& one : event.players) one.take_all();
  const auto told = [&event] {
    return std::ranges::count_if(event.players,
                                 [](Client& one) { return one.has<TournamentYou>(); });
  };

  event.host.ask<Tournament>(StartTournament{event.code});
  event.server.pass(5ms);
  CHECK(told() > 0);
  CHECK(told() < 100);
  CHECK(event.look().racing < 10);
  event.server.pass(500ms);
  CHECK(told() == 300);
  CHECK(event.look().racing == 150);
}

TEST_CASE_METHOD(Event, "a game abandoned just as its marathon closes ends once") {
  open(marathon(), 1);
  host.ask<Tournament>(StartTournament{code});
  server.pass(1s);
  const GameId first = parse_game_id(p(1).ask<GameState>(NewGame{.tournament = code}).game).value();

  server.latency = [] { return Duration{100ms}; };
  p(1).send(NewGame{.abandon = true, .tournament = code});
  server.jump_wall_clock(600s);
  server.pass(2min);
  CHECK(p(1).take<Error>().code == ErrorCode::no_game);
  CHECK(server.store().game(first).value().reason == Reason::abandoned);
}

TEST_CASE_METHOD(Event, "a marathon that closes while a game is being abandoned leaves it be") {
  begin(marathon(), 1);
  const GameId first = parse_game_id(p(1).ask<GameState>(NewGame{.tournament = code}).game).value();
  server.pass_until(look().ends_at.value() - 50ms);

  server.latency = [] { return Duration{100ms}; };
  p(1).send(NewGame{.abandon = true, .tournament = code});
  server.pass(2min);
  CHECK(server.store().game(first).value().reason == Reason::abandoned);
}

TEST_CASE_METHOD(Event, "one tournament is not ended by another's clock") {
  begin(arena(600s), 2);
  const std::string longer = code;
  begin(GENERATE(arena(5s), marathon(5s)), 2);
  server.pass(5s);
  CHECK(look().state == TournamentState::over);
  code = longer;
  finish_race(p(2));
  CHECK(look().state == TournamentState::running);
  CHECK(table() == "1 P2 2, 2 P1 0");
}

TEST_CASE_METHOD(Event,
                 "a marathon adds up the best games, beside the solo game, within its attempts") {
  TournamentSettings settings = marathon();
  settings.best = 2;
  settings.attempts = 3;
  open(settings, 1);
  const NewGame attempt{.tournament = code};
  CHECK(p(1).refusal(attempt) == Code::not_allowed);
  host.ask<Tournament>(StartTournament{code});
  CHECK(host.refusal(attempt) == Code::not_in_race);

  const std::string solo = p(1).ask<GameState>(NewGame{}).game;
  CHECK(p(1).ask<GameState>(attempt).variant == huge);
  CHECK(own(p(1)).attempts_left == 2);
  const Score first = p(1).play_to_score(100).score;
  CHECK(p(1).refusal(attempt) == Code::game_in_progress);
  CHECK(p(1).ask<GameState>(ResumeGame{}).game == solo);
  CHECK(p(1).ask<GameState>(ResumeGame{.tournament = code}).score == first);

  p(1).ask<GameState>(NewGame{.abandon = true, .tournament = code});
  p(1).play_to_score(4);
  CHECK(p(1).ask<GameOver>(Resign{}).tournament == code);
  p(1).ask<Tournament>(LeaveTournament{code});
  p(1).ask<Tournament>(JoinTournament{code});
  p(1).ask<GameState>(attempt);
  const Score third = p(1).play_to_score(40).score;
  p(1).ask<GameOver>(Resign{});
  CHECK(p(1).refusal(attempt) == Code::not_allowed);
  CHECK((own(p(1)).next == NextStep::out && own(p(1)).points == first + third));
  CHECK(p(1).ask<GameState>(ResumeGame{}).game == solo);
}

TEST_CASE_METHOD(Event, "a marathon's games end where they stand at its close, a few at a time") {
  const bool ends_early = GENERATE(false, true);
  begin(marathon(60s), 60);
  for (Client& one : players) {
    one.ask<GameState>(NewGame{.tournament = code});
    one.play_to_score(4, 1ms);
  }
  for (int number = 31; number <= 60; ++number) p(number).drop();
  if (ends_early) {
    host.send(EndTournament{code});
    server.pass(2ms);
  } else {
    server.pass_until(look().ends_at.value());
  }
  CHECK(server.core().stats().games == 5);
  CHECK(p(30).refusal(Move{Direction::up}) == Code::no_game);

  server.pass(1s);
  CHECK(p(1).take<GameOver>().reason == Reason::time);
  const Tournament last = look();
  CHECK((last.state == TournamentState::over && last.total == 60));
  for (const TournamentStanding& row : last.standings) {
    CHECK(row.points == p(std::stoi(row.name.substr(1))).game().score);
  }
  CHECK(p(1).refusal(NewGame{.tournament = code}) == Code::not_allowed);
}

}  // namespace tilerace::harness
