#include <random>

#include "proto/codec.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::proto {
namespace {

// Makes up values of every magnitude, and text that needs every kind of escape.
class Inventor {
 public:
  RequestId id() {
    return std::array{RequestId{}, RequestId{number<std::int64_t>()}, RequestId{text()}}.at(
        below(3));
  }

  Message moved() {
    return Moved{.game = text(),
                 .seq = number<std::uint64_t>(),
                 .board = board(),
                 .score = number<Score>(),
                 .spawn = maybe(Spawn{number<int>(), tile()}),
                 .status = word<Status>(),
                 .won = coin(),
                 .split = maybe(Split{tile(), Millis{number<std::int64_t>()}})};
  }

  Message progress() {
    Progress progress{.code = text()};
    for (auto left = below(4); left > 0; --left) {
      progress.players.push_back({number<Seat>(), text(), board(), number<Score>(),
                                  number<std::uint32_t>(), word<Status>(), maybe(word<Reason>()),
                                  maybe(Millis{number<std::int64_t>()})});
    }
    return progress;
  }

  Message leaderboard() {
    Leaderboard page{text(), word<Period>(), coin(), number<std::uint64_t>(),
                     number<std::uint64_t>()};
    for (auto left = below(4); left > 0; --left) {
      page.entries.push_back({number<std::uint64_t>(), text(), number<std::uint64_t>(), text(),
                              UnixTime{Millis{number<std::int64_t>()}}});
    }
    return page;
  }

  Message notice() { return Notice{word<NoticeCode>(), text(), maybe(text())}; }

 private:
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  bool coin() { return below(2) == 0; }
  Tile tile() { return Tile::of_rank(static_cast<int>(below(54))); }

  template <class Number>
  Number number() {
    const std::uint64_t bits = random_();
    return static_cast<Number>(coin() ? bits : bits >> below(64));
  }

  template <class Enum>
  Enum word() {
    return static_cast<Enum>(below(spellings(Enum{}).size()));
  }

  template <class Value>
  std::optional<Value> maybe(Value value) {
    return coin() ? std::optional{std::move(value)} : std::nullopt;
  }

  Cells board() {
    Cells cells(below(Size::max_cells + 1));
    for (Tile& cell : cells) cell = tile();
    return cells;
  }

  std::string text() {
    constexpr std::array pieces{"Ada", " ", "\"", "\\", "/", "\n", "é", "李", "😀", "\u2028"};
    std::string text;
    for (auto left = below(4); left > 0; --left) {
      text += coin() ? pieces.at(below(pieces.size())) : std::string(1, number<char>());
    }
    return text;
  }

  std::mt19937_64 random_{2048};
};

}  // namespace

TEST_CASE("append_message adds the very bytes that encode_message gives") {
  Inventor invent;
  for (int round = 0; round < 1000; ++round) {
    for (const Message& message :
         {invent.moved(), invent.progress(), invent.leaderboard(), invent.notice()}) {
      const RequestId id = invent.id();
      std::string out = "earlier";
      append_message(out, message, id);
      REQUIRE(out == "earlier" + encode_message(message, id));
    }
  }
}

}  // namespace tilerace::proto
