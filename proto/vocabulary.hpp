// The words and limits that requests and messages share. An `unknown` value stands for a word from
// a newer server; it is never sent.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>

#include "engine/types.hpp"

namespace tilerace::proto {

inline constexpr int version = 1;
inline constexpr std::uint16_t default_port = 2048;
inline constexpr std::size_t max_request_bytes = 4096;
inline constexpr std::size_t max_message_bytes = 65536;
inline constexpr std::size_t max_id_bytes = 64;
inline constexpr int max_depth = 8;
inline constexpr int min_seats = 2;
inline constexpr int max_seats = 64;
inline constexpr int max_page_rows = 100;
inline constexpr std::uint32_t max_game_moves = 2'000'000;

using UnixTime = std::chrono::sys_time<Millis>;
using Day = std::chrono::sys_days;  // in UTC
using Seat = int;                   // from 0

// "YYYY-MM-DD".
std::string format_day(Day day);
std::optional<Day> parse_day(std::string_view text);

// What a client may attach to a request, to find it again on the reply.
using RequestId = std::variant<std::monostate, std::int64_t, std::string>;

enum class Mode : std::uint8_t { sprint, timed, knockout, unknown };
constexpr auto spellings(Mode /*tag*/) {
  return std::to_array<std::string_view>({"sprint", "timed", "knockout"});
}

enum class Tiles : std::uint8_t { same, own };
constexpr auto spellings(Tiles /*tag*/) {
  return std::to_array<std::string_view>({"same", "own"});
}

enum class Pool : std::uint8_t { sprint_512, sprint_2048, timed_300, unknown };
constexpr auto spellings(Pool /*tag*/) {
  return std::to_array<std::string_view>({"sprint-512", "sprint-2048", "timed-300"});
}
inline constexpr std::array pools{Pool::sprint_512, Pool::sprint_2048, Pool::timed_300};

enum class Period : std::uint8_t { all, month, week, day };
constexpr auto spellings(Period /*tag*/) {
  return std::to_array<std::string_view>({"all", "month", "week", "day"});
}
inline constexpr std::array periods{Period::all, Period::month, Period::week, Period::day};

enum class GameKind : std::uint8_t { solo, daily, race, unknown };
constexpr auto spellings(GameKind /*tag*/) {
  return std::to_array<std::string_view>({"solo", "daily", "race"});
}

enum class Status : std::uint8_t { playing, away, over, unknown };
constexpr auto spellings(Status /*tag*/) {
  return std::to_array<std::string_view>({"playing", "away", "over"});
}

enum class RaceState : std::uint8_t { lobby, countdown, running, paused, over, unknown };
constexpr auto spellings(RaceState /*tag*/) {
  return std::to_array<std::string_view>({"lobby", "countdown", "running", "paused", "over"});
}

// Why a game ended.
enum class Reason : std::uint8_t {
  stuck,
  resigned,
  finished,
  time,
  eliminated,
  decided,
  abandoned,
  limit,
  unknown
};
constexpr auto spellings(Reason /*tag*/) {
  return std::to_array<std::string_view>(
      {"stuck", "resigned", "finished", "time", "eliminated", "decided", "abandoned", "limit"});
}

struct RaceSettings {
  Mode mode = Mode::sprint;
  int seats = min_seats;
  std::optional<Tile> target;                   // sprint
  std::optional<std::chrono::seconds> seconds;  // timed and knockout
  Variant variant;
  Tiles tiles = Tiles::same;
  bool is_public = false;

  bool operator==(const RaceSettings&) const = default;
};

// Keeps whichever of `target` and `seconds` the mode uses, at its default if it was left out.
RaceSettings completed(RaceSettings settings);
RaceSettings settings_of(Pool pool);

// When a game first made a big tile.
struct Split {
  static constexpr Tile first_tile = Tile::of(512);

  Tile tile;
  Millis time{};

  bool operator==(const Split&) const = default;
};

}  // namespace tilerace::proto
