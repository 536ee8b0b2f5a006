// Tournaments on the screens, and the times that their organisers type.
#include <cstdlib>

#include <fmt/format.h>

#include "bench.hpp"
#include "client/screens/tournaments/tournament_screens.hpp"
#include "client/text/invitation.hpp"
#include "client/text/local_time.hpp"

namespace tilerace::client {
namespace {

using namespace std::chrono_literals;
using test::mentions;

constexpr const char* cup_code = "B7MPQX";

proto::Tournament tournament_of(proto::TournamentFormat format, proto::TournamentState state) {
  proto::Tournament tournament{{.code = cup_code,
                                .settings = proto::with_defaults({.format = format}),
                                .state = state,
                                .organiser = "Olga",
                                .round = 1,
                                .total = 2}};
  if (state != proto::TournamentState::open) tournament.started_at = bench_time;
  tournament.standings = {{1, "Bob"}, {2, "Ada"}};
  tournament.now = bench_time;
  return tournament;
}

proto::Tournament entered(proto::TournamentFormat format, proto::OwnEntry you) {
  proto::Tournament tournament = tournament_of(format, proto::TournamentState::running);
  tournament.you = std::move(you);
  return tournament;
}

proto::Race tournament_race(proto::RaceState state) {
  proto::Race race = race_of({"Ada", "Bob"}, state);
  race.code = cup_code;
  race.tournament = cup_code;
  race.host.reset();
  return race;
}

void show_tournament(Bench& bench, const proto::Tournament& tournament) {
  bench.ui().open(tournament_screen(bench.ui(), tournament.code));
  bench.answer<proto::WatchTournament>(tournament);
}

// Central Europe, with its summer time, spelled out so that no zone file is needed.
struct InBerlin {
  InBerlin() { ::setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1); }
  ~InBerlin() { ::unsetenv("TZ"); }
  InBerlin(const InBerlin&) = delete;
  InBerlin& operator=(const InBerlin&) = delete;
};

}  // namespace

TEST_CASE("a start time is typed and shown in the reader's own zone") {
  const InBerlin zone;
  const auto read = [](std::string_view typed) {
    const auto at = parse_local_time(typed, bench_time);
    return at ? local_time_text(*at) : at.error();
  };
  CHECK(parse_local_time("18:30", bench_time) == bench_time + 5h + 30min);
  CHECK(read(" 6:30 PM") == "Sat 14 Mar 18:30 CET");
  CHECK(read("9:00") == "Sun 15 Mar 09:00 CET");
  CHECK(read("Tomorrow 2pm") == "Sun 15 Mar 14:00 CET");
  CHECK(read("in 1 hour 5 mins") == "Sat 14 Mar 14:05 CET");
  CHECK(read("2026-07-01T18:30") == "Wed 01 Jul 18:30 CEST");
  CHECK_THAT(read("today 9:00"), mentions("has passed"));
  CHECK_THAT(read("2026-03-29 02:30"), mentions("no such day or time"));
  CHECK_THAT(read("2026-04-31 12:00"), mentions("no such day or time"));
  for (const char* vague : {"", "9", "25:00", "2026-07-01", "18:30 UTC", "in 2 months", "5ms"}) {
    CHECK_THAT(read(vague), mentions("such as 18:30"));
  }
}

TEST_CASE("a tournament's code is found in its link, and in a sentence") {
  CHECK(read_invitation("https://example.org/tournaments/b7mpqx/screen") ==
        Invitation{cup_code, "https://example.org/"});
  CHECK(read_invitation("Our cup is B7MPQX, at six!") == Invitation{cup_code});
}

TEST_CASE("a refused setting is explained without its name on the wire") {
  const auto shown_for = [](const proto::TournamentSettings& settings) {
    Bench bench;
    bench.ui().open(tournament_form(bench.ui()));
    bench.press(key::enter);
    bench.answer<proto::CreateTournament>(proto::checked(settings, bench_time).error());
    return bench.screen();
  };
  CHECK_THAT(shown_for({.starts_at = bench_time - 1h}), mentions("The start must be from now"));
  CHECK_THAT(shown_for({.title = std::string(61, 'x')}), mentions("A title must be 1 to 60"));
}

TEST_CASE("the form creates a tournament, whose screen has every way to join it") {
  const InBerlin zone;
  Bench bench;
  bench.ui().open(tournament_form(bench.ui()));
  CHECK_THAT(bench.screen(), mentions("about 8 minutes") && !mentions("Columns"));
  bench.click("More settings");
  CHECK_THAT(bench.screen(), mentions("Columns") && mentions("Series"));
  bench.click("Starts");
  bench.type(U"18:30\n");
  bench.press(key::up);
  bench.press(key::up);
  bench.press(key::left);
  CHECK_THAT(bench.screen(), mentions("Attempts") && !mentions("Target"));
  bench.type(U"\n\n");

  const proto::TournamentSettings asked = bench.expect<proto::CreateTournament>().settings;
  CHECK(asked == proto::with_defaults({.format = proto::TournamentFormat::marathon,
                                       .starts_at = bench_time + 5h + 30min}));
  proto::Tournament created = tournament_of(asked.format, proto::TournamentState::open);
  created.settings = asked;
  bench.reply(created);
  CHECK(bench.sent_nothing());
  CHECK_THAT(bench.screen(), mentions("tilerace join B7MPQX") && mentions("18:30 CET"));
}

TEST_CASE("the code field takes a tournament's code") {
  Bench bench;
  bench.ui().open(rooms_screen(bench.ui(), Visit::join));
  bench.type(U"b7mpqx\n");
  bench.answer<proto::JoinRace>(proto::Error{proto::ErrorCode::is_tournament, "It is one."});
  auto cup = tournament_of(proto::TournamentFormat::cup, proto::TournamentState::open);
  bench.answer<proto::WatchTournament>(cup);
  cup.you = {.message = "You are in."};
  CHECK(bench.answer<proto::JoinTournament>(cup).code == cup_code);
  cup.you.reset();
  bench.push(cup);
  CHECK_THAT(bench.screen(), mentions("You are in.") && !mentions("It is one."));
}

TEST_CASE("a player is taken from a solo game into each race, and back to the tournament") {
  Bench bench;
  bench.start_solo(solo_game({2, 2}));
  bench.ui().open(solo_screen(bench.ui(), {}));
  const auto arena = entered(proto::TournamentFormat::arena,
                             {proto::NextStep::round, "Next is Bob.", bench_time + 12s});
  bench.push(arena);
  bench.pass(2s);
  CHECK_THAT(bench.screen(), mentions("SCORE") && mentions("Next is Bob. It starts in 0:10."));

  // An arena's races have one code, and may have one round.
  for (const std::string race : {"first", "second"}) {
    bench.push(tournament_race(proto::RaceState::countdown));
    if (race == "first") bench.answer<proto::WatchTournament>(arena);
    CHECK(bench.ui().take_bell());
    CHECK_THAT(bench.screen(), mentions("Ada  vs  Bob"));
    bench.start_race(tournament_race(proto::RaceState::running));
    proto::RaceOver over{.code = cup_code};
    over.standings.push_back({.place = 1, .name = "Ada"});
    over.you = 0;
    over.race = race;
    bench.push(over);
    CHECK(bench.events.back().as<proto::RaceOver>() != nullptr);
    CHECK_THAT(bench.screen(), mentions("You won!") && !mentions("rematch"));
  }
  bench.pass(Ui::tournament_result_time);
  CHECK_THAT(bench.screen(), mentions("Arena of 30 minutes"));
  bench.push(tournament_race(proto::RaceState::over));
  CHECK_THAT(bench.screen(), mentions("sit out"));
  CHECK(bench.sent_nothing());
}

TEST_CASE("a tournament's race that ended during a drop leads back to the tournament") {
  Bench bench;
  bench.ui();
  bench.start_race(tournament_race(proto::RaceState::running));
  bench.drop();
  bench.welcome_back();
  bench.answer<proto::WatchTournament>(
      entered(proto::TournamentFormat::cup, {proto::NextStep::absent, "You missed your race."}));
  CHECK_THAT(bench.screen(), mentions("You missed your race.") && mentions("Enter join again"));
  bench.type(U"\n");
  bench.expect<proto::JoinTournament>();
}

TEST_CASE("no request in a marathon is about the player's own solo game") {
  Bench bench;
  const auto marathon = entered(proto::TournamentFormat::marathon,
                                {.next = proto::NextStep::play, .attempts_left = 2});
  show_tournament(bench, marathon);
  bench.type(U"\n");
  CHECK_THAT(bench.screen(), mentions("2 attempts left"));
  bench.type(U"y");
  CHECK(bench.answer<proto::ResumeGame>(proto::Error{proto::ErrorCode::no_game}).tournament ==
        cup_code);
  proto::GameState game = solo_game({2, 2});
  game.tournament = cup_code;
  CHECK(bench.answer<proto::NewGame>(game).tournament == cup_code);

  bench.drop();
  bench.welcome_back();
  CHECK(bench.answer<proto::ResumeGame>(game).tournament == cup_code);
  bench.answer<proto::WatchTournament>(marathon);
  bench.type(U"ny");
  CHECK(bench.expect<proto::NewGame>().tournament == cup_code);
}

TEST_CASE("after a marathon's last attempt the way on is its table") {
  Bench bench;
  show_tournament(bench, entered(proto::TournamentFormat::marathon,
                                 {.next = proto::NextStep::play, .unfinished = true}));
  bench.type(U"\n");
  proto::GameState game = solo_game({2, 2});
  game.tournament = cup_code;
  bench.answer<proto::ResumeGame>(game);
  bench.push(proto::GameOver{.game = game.game});
  bench.push(proto::TournamentYou{
      cup_code,
      {.next = proto::NextStep::out, .message = "All used.", .place = 2, .points = 8},
      bench_time});
  CHECK_THAT(bench.screen(), mentions("You are 2nd") && mentions("All used.") &&
                                 !mentions("ew game") && !mentions("New Game"));
  bench.type(U"n\n");
  CHECK(bench.sent_nothing());
  CHECK_THAT(bench.screen(), mentions("Attempts"));
}

TEST_CASE("a tournament's racer is warned before they forfeit, and told of a rival who left") {
  Bench bench;
  bench.start_race(tournament_race(proto::RaceState::running));
  CHECK_THAT(bench.screen(), !mentions("Make a move"));
  proto::Race late = tournament_race(proto::RaceState::running);
  late.elapsed = 10s;
  bench.push(late);
  CHECK_THAT(bench.screen(), mentions("Make a move"));

  proto::RaceOver over{.code = cup_code, .you = 0, .is_void = true};
  over.tournament = cup_code;
  over.standings = {{.place = 1, .name = "Ada"}, {.place = 1, .seat = 1, .name = "Bob"}};
  over.standings[0].reason = proto::Reason::decided;
  over.standings[1].reason = proto::Reason::resigned;
  bench.push(over);
  CHECK_THAT(bench.screen(), mentions("You won, as your rival left."));
}

TEST_CASE("the race for third place is not called the final") {
  const bool for_third = GENERATE(false, true);
  auto bracket = entered(proto::TournamentFormat::bracket, {proto::NextStep::racing, "Go."});
  bracket.last_round = 2;
  bracket.seeds = {"Ada", "Bob", "Cy", "Di"};
  const int first = for_third ? 3 : 1;
  bracket.matches = {{.match = 3, .round = 2, .top = first, .bottom = first + 1},
                     {.match = 4, .round = 2, .top = 4 - first, .bottom = 5 - first}};
  bracket.matches->back().for_third = true;
  proto::Race race = tournament_race(proto::RaceState::countdown);
  race.round = 2;
  Bench bench;
  bench.push(bracket);
  bench.push(race);
  CHECK_THAT(bench.screen(), mentions(for_third ? ": For third" : ": Final"));
}

TEST_CASE("a bracket of 256 opens on the player's own match, in any window") {
  auto bracket = entered(proto::TournamentFormat::bracket, {proto::NextStep::others, "Wait."});
  bracket.last_round = 8;
  auto& seeds = bracket.seeds.emplace();
  auto& matches = bracket.matches.emplace();
  for (int seed = 1; seed <= 256; ++seed)
    seeds.push_back(seed == 201 ? "Ada" : fmt::format("P{}", seed));
  for (int round = 1; round <= 8; ++round) {
    for (int index = 0; index < 256 >> round; ++index) {
      matches.push_back(
          {.match = static_cast<int>(matches.size()) + 1, .round = round, .wins = {0, 0}});
      if (round > 1) continue;
      matches.back().top = (2 * index) + 1;
      matches.back().bottom = (2 * index) + 2;
    }
  }
  for (const Rect window : {Rect{0, 0, 80, 24}, Rect{0, 0, 60, 20}, Rect{0, 0, 220, 60}}) {
    Bench bench;
    bench.window = window;
    show_tournament(bench, bracket);
    CHECK_THAT(bench.screen(), mentions("Match 101: Ada against P202.") && mentions("P203"));
    bench.type(std::u32string(9, key::right));
    CHECK_THAT(bench.screen(), mentions("Match 255: To be decided.") && mentions("Final"));
  }
}

}  // namespace tilerace::client
