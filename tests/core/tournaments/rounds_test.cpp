// Cups and brackets, as their players meet them.
#include "event.hpp"

namespace tilerace::harness {

TEST_CASE_METHOD(Event,
                 "a cup leads its players through, and its last race is in the final table") {
  open(cup(2), 3);
  CHECK(own(p(1)).next == NextStep::start);
  CHECK(table() == "1 P1 0, 1 P2 0, 1 P3 0");
  host.ask<Tournament>(StartTournament{code});
  CHECK(p(1).latest<Race>().state == RaceState::countdown);
  server.pass(countdown);
  CHECK(p(1).latest<Race>().tournament == code);
  CHECK(p(1).game().tournament == code);
  CHECK(p(1).latest<Progress>().tournament == code);
  CHECK_FALSE(host.has<GameState>());

  Client& late = sign_up();
  CHECK(late.ask<Tournament>(JoinTournament{code}).you->next == NextStep::others);
  play_a_second();
  CHECK(p(3).take<RaceOver>().tournament == code);
  server.pass(1s);
  const OwnEntry next = p(1).latest<TournamentYou>().you;
  CHECK((next.next == NextStep::round && next.place == 1 && next.at == look().next_at));

  server.latency = [] { return 40ms; };
  while (server.core().stats().tournaments > 0) play_a_second();
  server.latency = [] { return 0ms; };
  for (const Tournament& last : {host.latest<Tournament>(), late.latest<Tournament>(), look()}) {
    CHECK(last.state == TournamentState::over);
    CHECK(last.standings.at(0).by_round == std::vector{3, 4});
  }
  CHECK(table() == "1 P1 7, 2 P2 5, 3 P3 3, 4 P4 1");
  CHECK(late.latest<TournamentYou>().you.next == NextStep::over);
  CHECK(host.ask<TournamentRaces>(GetTournamentRaces{code}).races.size() == 2);
}

TEST_CASE_METHOD(Event, "the first that a racer hears after a round is of the next one") {
  begin(cup(2), 2);
  server.pass(2s);
  while (p(2).has<TournamentYou>()) p(2).take<TournamentYou>();
  p(1).ask<GameOver>(Resign{});
  server.pass(1s);
  CHECK(p(2).take<TournamentYou>().you.next == NextStep::round);
}

TEST_CASE_METHOD(Event, "a tournament is pushed at most once a second, and always at its end") {
  open(cup(), 1);
  server.pass(1s);
  host.take_all();
  for (int joined = 0; joined < 20; ++joined) {
    sign_up().ask<Tournament>(JoinTournament{code});
    server.pass(90ms);
  }
  CHECK(host.count(Tournament::type) == 2);
  host.ask<Tournament>(WatchTournament{code});
  host.send(CancelTournament{code});
  server.pass(10ms);
  CHECK(p(1).latest<Tournament>().state == TournamentState::cancelled);
}

TEST_CASE_METHOD(Event, "a tournament sets a solo game aside, and pulls nobody out of a race") {
  open(cup(2), 4);
  const std::string solo = p(1).ask<GameState>(NewGame{}).game;
  p(1).play(3);
  p(2).ask<Race>(CreateRace{timed(600s, huge)});
  p(3).ask<Race>(CreateRace{timed(40s, huge)});
  p(3).ask<Race>(AddBot{});
  host.ask<Tournament>(StartTournament{code});
  CHECK(own(p(3)).next == NextStep::busy);
  CHECK(own(p(1)).at == server.wall() + 30s);

  server.pass(30s + countdown);
  CHECK(p(1).latest<Race>().players.size() == 3);
  CHECK_FALSE(p(3).game().tournament);
  p(3).move();
  play_out();
  const auto rows = look().standings;
  CHECK(std::ranges::find(rows, "P3", &TournamentStanding::name)->by_round == std::vector{0, 2});
  const auto resumed = p(1).ask<GameState>(ResumeGame{});
  CHECK((resumed.game == solo && resumed.moves == 3));
  CHECK(server.core().stats().rooms == 0);
}

TEST_CASE_METHOD(Event, "a no-show gets nothing, stops no round, and is out until they come back") {
  begin(cup(3), 3);
  finish_race(p(1));
  p(2).play_to_score(4);
  server.pass(30s);
  CHECK(table() == "1 P1 3, 2 P2 2, 3 P3 0");
  CHECK(own(p(3)).next == NextStep::absent);

  server.pass(15s + countdown);
  CHECK(p(1).latest<Race>().players.size() == 2);
  p(3).ask<Tournament>(JoinTournament{code});
  play_out();
  CHECK(table() == "1 P1 8, 2 P2 5, 3 P3 1");
}

TEST_CASE_METHOD(Event, "a round whose race could never be stored is run again") {
  begin(GENERATE(cup(), bracket()), 2);
  server.expects_faults = true;
  server.disk().reject("INTO meetings");
  finish_race(p(2));
  server.pass(2s);
  server.disk().reject("");
  CHECK(look().standings.at(0).games == 0);
  play_out();
  CHECK(look().standings.at(0).name == "P1");

  const std::string final_table = table();
  restart();
  server.pass(120s);
  CHECK(table() == final_table);
}

TEST_CASE_METHOD(Event, "a bracket is seeded by rating, and plays a match for third") {
  for (int count = 0; count < 4; ++count) sign_up();
  server.store().save_rating(server.store().account_named("P4")->id, Pool::sprint_512,
                             {.rating = {1800}});
  begin(bracket(2), 4);
  CHECK(matches(1) == "P4-P3 P1-P2");
  CHECK(own(p(1)).rival == "P2");
  CHECK(look().matches->at(0).state == MatchState::racing);
  CHECK(sign_up().refusal(JoinTournament{code}) == Code::race_started);
  play_out();
  CHECK(matches(2) == "P3-P1 P4-P2");
  CHECK(look().matches->at(2).wins == std::vector{0, 2});
  CHECK(table() == "1 P1 2, 2 P3 1, 3 P2 1, 4 P4 0");
}

TEST_CASE_METHOD(Event,
                 "in a bracket's break a player is told their rival, and no round's number") {
  begin(bracket(), 4);
  for (const int loser : {3, 4}) p(loser).ask<GameOver>(Resign{});
  server.pass(1s);
  CHECK(own(p(1)).message == "Next is your race against P2.");
}

TEST_CASE_METHOD(Event, "a bracket of 33 has one race in its first round, and a champion") {
  begin(bracket(), 33);
  CHECK(look().racing == 1);
  play_out();
  const Tournament last = look();
  CHECK((last.round == 6 && last.total == 33));
  CHECK((last.standings.at(0).name == "P1" && last.standings.at(0).points == 5));
  CHECK(last.standings.back().place == 33);
}

TEST_CASE_METHOD(Event,
                 "leaving a bracket and joining again gives no second bye, and no way back") {
  begin(bracket(), 3);
  for (int times = 0; times < 3; ++times) {
    p(1).ask<Tournament>(LeaveTournament{code});
    p(1).ask<Tournament>(JoinTournament{code});
  }
  CHECK(matches(1) == "P1- P2-P3");
  CHECK(own(p(1)).points == 0);

  p(2).ask<Tournament>(LeaveTournament{code});
  CHECK(p(2).ask<Tournament>(JoinTournament{code}).you->next == NextStep::out);
  play_out();
  CHECK(table() == "1 P1 1, 2 P3 1, 3 P2 0");
}

TEST_CASE_METHOD(Event, "leaving in the countdown loses the race") {
  open(bracket(), 2);
  host.ask<Tournament>(StartTournament{code});
  p(1).ask(LeaveRace{});
  server.pass(1s);
  CHECK(table() == "1 P2 1, 2 P1 0");
}

TEST_CASE_METHOD(Event,
                 "a match with both sides absent waits for the organiser, and then puts both out") {
  open(bracket(), 4);
  if (GENERATE(false, true)) {
    p(2).drop();
    p(3).drop();
  }
  host.ask<Tournament>(StartTournament{code});
  server.pass(countdown);
  finish_race(p(1));
  server.pass(100s);
  CHECK(look().round == 1);

  SECTION("nobody decides") {
    server.pass(60s);
    CHECK(table() == "1 P1 1, 2 P4 0, 3 P2 0, 3 P3 0");
    CHECK(look().state == TournamentState::over);
  }
  SECTION("the organiser decides") {
    CHECK(host.refusal(DecideMatch{{code}, 2, "P1"}) == Code::bad_request);
    CHECK(host.refusal(DecideMatch{{code}, 1, "P4"}) == Code::not_allowed);
    host.ask<Tournament>(DecideMatch{{code}, 2, "p3"});
    restart();
    CHECK(matches(2) == "P1-P3 P4-P2");
  }
}

TEST_CASE_METHOD(Event, "deciding a match calls off its race") {
  begin(bracket(), 2);
  host.ask<Tournament>(DecideMatch{{code}, 1, "P2"});
  CHECK(p(1).take<RaceOver>().is_void);
  server.pass(1s);
  CHECK(table() == "1 P2 1, 2 P1 0");
  CHECK_FALSE(host.ask<TournamentRaces>(GetTournamentRaces{code}).races.at(0).counts);
}

TEST_CASE_METHOD(Event, "house bots race each other in a bracket, and a screen sees their boards") {
  open(bracket(), 1);
  for (int bots = 0; bots < 3; ++bots) host.ask<Tournament>(AddTournamentBot{{code}});
  Client screen = watcher(server);
  screen.ask<Tournament>(WatchTournament{code, true});
  host.ask<Tournament>(StartTournament{code});
  server.pass(countdown + 250ms);
  const auto boards = screen.latest<TournamentBoards>();
  REQUIRE(boards.races.size() == 2);
  CHECK(boards.races[1].names == std::vector<std::string>{"Bot 1 (medium)", "Bot 2 (medium)"});
  CHECK(boards.races[1].players.at(0).board.size() == 16);
  CHECK_FALSE(host.has<TournamentBoards>());
  play_out();
  CHECK(look().matches->at(1).state == MatchState::won);
}

TEST_CASE_METHOD(Event, "a rated bracket moves ratings, but not for a no-show") {
  TournamentSettings rated = bracket(2);
  rated.target.reset();
  rated.rated = true;
  begin(rated, 2);
  p(1).play_to_score(4);
  server.pass(30s);
  CHECK_FALSE(p(1).take<RaceOver>().standings.at(0).rating_change);
  p(2).ask<Tournament>(JoinTournament{code});
  server.pass(10s);
  p(2).ask<GameOver>(Resign{});
  CHECK(p(1).take<RaceOver>().standings.at(0).rating_change > 0);
}

}  // namespace tilerace::harness
