// Everything that the server can send. docs/protocol.md says when it sends each.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/replay.hpp"
#include "proto/error.hpp"
#include "proto/requests.hpp"

namespace tilerace::proto {

// A board on the wire. Its shape comes with the game or race; see Board::from.
using Cells = std::vector<Tile>;

inline Cells cells_of(const Board& board) {
  return {board.tiles().begin(), board.tiles().end()};
}

// The reply to a request that has nothing to report.
struct Ok {
  static constexpr std::string_view type = "ok";
};

enum class NoticeCode : std::uint8_t {
  announcement,
  stopping,
  store_failing,
  store_recovered,
  inhuman_pace,
  removed,
  room_closed,
  renamed,
  unknown
};
constexpr auto spellings(NoticeCode /*tag*/) {
  return std::to_array<std::string_view>({"announcement", "stopping", "store_failing",
                                          "store_recovered", "inhuman_pace", "removed",
                                          "room_closed", "renamed"});
}

struct Notice {
  static constexpr std::string_view type = "notice";
  NoticeCode code = NoticeCode::announcement;
  std::string message;
  std::optional<std::string> name;  // the new one, with `renamed`
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = version;
  std::optional<std::string> name;
  std::optional<std::string> token;
  bool bot = false;
  bool has_password = false;
  std::optional<std::string> code;  // of the room in which the player still has a seat
};

// Games

struct GameState {
  static constexpr std::string_view type = "game";
  std::string game;
  GameKind kind = GameKind::solo;
  Variant variant;
  std::uint64_t seq = 0;
  Cells board;
  Score score = 0;
  std::uint32_t moves = 0;
  Status status = Status::playing;
  bool won = false;
  Commitment commitment;
  Millis elapsed{};
  std::vector<Split> splits;
  Score best = 0;  // the player's, in this variant
  std::optional<Day> day;
  std::optional<std::string> code;
};

struct Moved {
  static constexpr std::string_view type = "moved";
  std::string game;
  std::uint64_t seq = 0;
  Cells board;
  Score score = 0;
  std::optional<Spawn> spawn;
  Status status = Status::playing;
  bool won = false;
  std::optional<Split> split;
};

struct GameOver {
  static constexpr std::string_view type = "game_over";
  std::string game;
  Reason reason = Reason::stuck;
  Score score = 0;
  std::uint32_t moves = 0;
  Millis time{};
  std::optional<Seed> seed;
  std::optional<std::string> leaderboard;  // the score or daily board that the game counts on
  std::optional<std::uint64_t> rank;       // the player's, there
  bool personal_best = false;
};

// Races

struct RacePlayer {
  Seat seat = 0;
  std::string name;
  bool bot = false;
  bool connected = true;
  bool ready = false;  // for a rematch
  int wins = 0;        // in this room
  std::optional<int> rating;
};

struct Race {
  static constexpr std::string_view type = "race";
  std::string code;
  RaceState state = RaceState::lobby;
  RaceSettings settings;
  std::optional<Pool> pool;  // a race from a pool is rated
  int round = 1;
  std::vector<RacePlayer> players;
  std::optional<Seat> host;
  std::optional<Seat> you;
  Millis starts_in{};
  Millis elapsed{};
  Millis remaining{};  // to the end or, in a knockout, to the next elimination
};

struct RacerProgress {
  Seat seat = 0;
  std::string name;
  Cells board;
  Score score = 0;
  std::uint32_t moves = 0;
  Status status = Status::playing;
  std::optional<Reason> reason;
  std::optional<Millis> time;  // at which `reason` came about
};

struct Progress {
  static constexpr std::string_view type = "progress";
  std::string code;
  std::vector<RacerProgress> players;
};

struct Standing {
  int place = 0;
  Seat seat = 0;
  std::string name;
  bool bot = false;
  Score score = 0;
  Reason reason = Reason::stuck;
  std::string game;
  Seed seed;
  Millis time{};
  std::string summary;  // why this place, as a sentence
  std::optional<int> rating;
  std::optional<int> rating_change;
};

struct RaceOver {
  static constexpr std::string_view type = "race_over";
  std::string code;
  int round = 1;
  Mode mode = Mode::sprint;
  std::vector<Standing> standings;
  std::optional<Seat> you;
  bool is_void = false;
};

struct Queued {
  static constexpr std::string_view type = "queued";
  Pool pool = Pool::sprint_512;
  int waiting = 0;  // including the player
  Millis waited{};
  bool bot_offered = false;
};

struct RaceListing {
  std::string code;
  RaceState state = RaceState::lobby;
  RaceSettings settings;
  std::optional<Pool> pool;
  int taken = 0;                   // seats
  std::vector<std::string> names;  // of the first few players
  int watchers = 0;
};

struct Races {
  static constexpr std::string_view type = "races";
  int total = 0;
  std::vector<RaceListing> races;
};

// Records

struct LeaderboardEntry {
  std::uint64_t rank = 0;
  std::string name;
  std::uint64_t value = 0;
  std::string game;
  UnixTime at;

  bool operator==(const LeaderboardEntry&) const = default;
};

struct Leaderboard {
  static constexpr std::string_view type = "leaderboard";
  std::string board;
  Period period = Period::all;
  bool bots = false;
  std::uint64_t total = 0;
  std::uint64_t offset = 0;
  std::vector<LeaderboardEntry> entries;

  bool operator==(const Leaderboard&) const = default;
};

struct Leaderboards {
  static constexpr std::string_view type = "leaderboards";
  std::vector<std::string> boards;
};

struct GameSummary {
  std::string game;
  GameKind kind = GameKind::solo;
  Variant variant;
  Score score = 0;
  std::uint32_t moves = 0;
  Tile tile;  // the largest
  Millis time{};
  std::optional<Reason> reason;  // none while it is unfinished
  UnixTime at;
  bool has_replay = false;
};

struct PersonalBest {
  std::string board;
  std::uint64_t value = 0;
  std::uint64_t rank = 0;
  std::string game;
  UnixTime at;
};

struct RatingPoint {
  UnixTime at;
  int rating = 0;
};

struct PoolRating {
  Pool pool = Pool::sprint_512;
  int rating = 0;
  int deviation = 0;
  bool provisional = true;
  int games = 0;
  std::optional<std::uint64_t> rank;
  std::vector<RatingPoint> history;  // oldest first
};

struct Profile {
  static constexpr std::string_view type = "profile";
  std::string name;
  bool bot = false;
  UnixTime created_at;
  std::uint64_t games = 0;
  std::vector<PersonalBest> bests;
  std::vector<PoolRating> ratings;
  std::vector<GameSummary> recent;  // newest first
};

struct AccountExport {
  static constexpr std::string_view type = "account_export";
  std::string name;
  std::uint64_t total = 0;
  std::uint32_t offset = 0;
  std::vector<GameSummary> games;  // newest first
};

// A finished game. As a message, `inputs` is the page that starts at move `offset`; in a replay
// file it is all of them.
struct Replay {
  static constexpr std::string_view type = "replay";
  std::string game;
  std::string name;
  GameKind kind = GameKind::solo;
  Variant variant;
  Seed seed;
  Commitment commitment;
  UnixTime started_at;
  UnixTime at;
  Reason reason = Reason::stuck;
  Score score = 0;
  std::uint32_t moves = 0;
  Cells board;
  std::uint32_t offset = 0;
  std::vector<TimedMove> inputs;
};

using Message = std::variant<Moved, Progress, Ping, Pong, Ok, Error, Notice, Welcome, GameState,
                             GameOver, Race, RaceOver, Queued, Races, Leaderboard, Leaderboards,
                             Profile, AccountExport, Replay>;

}  // namespace tilerace::proto
