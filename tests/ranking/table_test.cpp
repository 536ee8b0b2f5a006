// Tables, the names of boards, and periods.
#include <algorithm>
#include <random>

#include "server/ranking/rankings.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::ranking {
namespace {

using namespace std::chrono_literals;
using proto::Period;

Row row_of(int player, std::uint64_t value, Millis at = {}) {
  return {PlayerId{player}, "P" + std::to_string(player), value, GameId{player},
          proto::UnixTime{at}};
}

proto::Day day(std::string_view text) {
  return proto::parse_day(text).value();
}

// Sorts everything, and counts who is better.
proto::Leaderboard naive_page(std::vector<Row> rows, bool lower_wins,
                              const proto::GetLeaderboard& query) {
  const auto merit = [&](const Row& row) { return lower_wins ? row.value : ~row.value; };
  std::ranges::sort(rows, {},
                    [&](const Row& row) { return std::tuple{merit(row), row.at, row.player}; });
  const int total = static_cast<int>(rows.size());
  int start = static_cast<int>(query.offset);
  for (int index = 0; index < total; ++index) {
    if (rows[index].name != query.around) continue;
    start = std::clamp(index - query.limit / 2, 0, std::max(total - query.limit, 0));
  }
  proto::Leaderboard page{.total = rows.size(), .offset = static_cast<std::uint64_t>(start)};
  for (int index = start; index < std::min(total, start + query.limit); ++index) {
    const Row& row = rows[index];
    const std::uint64_t better =
        std::ranges::count_if(rows, [&](const Row& other) { return merit(other) < merit(row); });
    page.entries.push_back({better + 1, row.name, row.value, spell(row.game), row.at});
  }
  return page;
}

}  // namespace

TEST_CASE("equal values share a rank, the earlier first, also on a page that starts among them") {
  Table table{BoardKind::score};
  for (const Row& row : {row_of(1, 10), row_of(2, 20, 2ms), row_of(3, 20, 1ms), row_of(4, 30)}) {
    table.put(row);
  }
  const auto listed = [&](const proto::GetLeaderboard& query) {
    std::string text;
    for (const auto& entry : table.page(query).entries) {
      text += std::to_string(entry.rank) + ":" + entry.name + " ";
    }
    return text;
  };
  CHECK(listed({}) == "1:P4 2:P3 2:P2 4:P1 ");
  CHECK(listed({.offset = 2}) == "2:P2 4:P1 ");
  CHECK(listed({.limit = 3, .around = "p4"}) == "1:P4 2:P3 2:P2 ");
  CHECK(listed({.limit = 3, .around = "Ｐ1"}) == "2:P3 2:P2 4:P1 ");
  CHECK(listed({.limit = 3, .around = " p1 "}) == "2:P3 2:P2 4:P1 ");
  CHECK(listed({.offset = 3, .around = "Nobody"}) == "4:P1 ");
  CHECK(listed({.offset = UINT64_MAX}).empty());
}

TEST_CASE("every page equals that of a naive model, as rows come, change and go") {
  const BoardKind kind = GENERATE(BoardKind::score, BoardKind::time);
  std::mt19937 random{2048};
  const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
  Table table{kind};
  std::vector<Row> model;
  for (int step = 0; step < 3000; ++step) {
    const Row row = row_of(below(25), below(8), Millis{below(4)});
    const bool was_there =
        std::erase_if(model, [&](auto& old) { return old.name == row.name; }) > 0;
    if (below(3) == 0) {
      REQUIRE(table.take(row.name).has_value() == was_there);
    } else {
      table.put(row);
      model.push_back(row);
    }
    proto::GetLeaderboard query{.limit = 1 + below(20), .offset = random() % 25};
    if (below(2) == 0) query.around = row_of(below(25), 0).name;
    REQUIRE((table.page(query) == naive_page(model, kind == BoardKind::time, query)));
  }
}

TEST_CASE("a board has exactly one name") {
  CHECK(kind_of("score-ones-2x8") == BoardKind::score);
  CHECK(kind_of("time-classic-4x4-131072") == BoardKind::time);
  CHECK(kind_of("wins") == BoardKind::wins);
  CHECK(kind_of("rating-sprint-2048") == BoardKind::rating);
  CHECK(kind_of("daily-2028-02-29") == BoardKind::daily);
  for (const std::string name : {"",
                                 "-",
                                 "Wins",
                                 "wins-",
                                 "score",
                                 "score-classic",
                                 "score-classic-4x4-",
                                 "daily-",
                                 "score-classic-04x4",
                                 "score-classic-1x4",
                                 "score-classic-4X4",
                                 "best-classic-4x4",
                                 "score-classic-4x4-512",
                                 "time-classic-4x4",
                                 "time-classic-4x4-256",
                                 "time-classic-4x4-513",
                                 "time-classic-4x4-0512",
                                 "time-classic-4x4-99999999999999999999",
                                 "rating-unknown",
                                 "rating",
                                 "daily-2027-02-29",
                                 "daily-2027-1-1"}) {
    INFO(name);
    CHECK_FALSE(kind_of(name));
  }
}

TEST_CASE("periods turn at UTC midnight, weeks on Monday, also across a year's end") {
  const proto::UnixTime monday = day("2030-12-30");
  CHECK(period_start(Period::day, monday - 1ms) == day("2030-12-29"));
  CHECK(period_start(Period::week, monday - 1ms) == day("2030-12-23"));
  CHECK(period_start(Period::week, monday + 24h * 7 - 1ms) == monday);
  CHECK(period_start(Period::month, day("2028-03-01") - 1ms) == day("2028-02-01"));
  CHECK(period_start(Period::month, day("2031-01-01")) == day("2031-01-01"));
  CHECK(period_start(Period::all, monday) == proto::Day{});
}

TEST_CASE("a period leaves memory when it is over, and a daily board a week later") {
  Rankings rankings;
  rankings.put({{"wins", Period::day, day("2030-01-16")}, row_of(1, 1)});
  rankings.put({{"daily-2030-01-16"}, row_of(1, 1)});
  rankings.expire(day("2030-01-17") - 1ms);
  CHECK(rankings.boards().size() == 2);
  rankings.expire(day("2030-01-23"));
  CHECK(rankings.boards() == std::vector<std::string>{"daily-2030-01-16"});
  rankings.expire(day("2030-01-24"));
  CHECK(rankings.boards().empty());
}

TEST_CASE("a game's id reads back from its text, and nothing else does") {
  for (const GameId id : {GameId{0}, GameId{2048}, GameId{INT64_MAX}}) {
    CHECK(parse_game_id(spell(id)) == id);
  }
  for (const auto* text : {"", "8000000000000", "000000000000i", "00000000000000"}) {
    CHECK_FALSE(parse_game_id(text));
  }
}

}  // namespace tilerace::ranking
