// Everything that a client can send. docs/protocol.md says what each request does.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "engine/solver.hpp"
#include "proto/vocabulary.hpp"

namespace tilerace::proto {

// Either side may send these two.
struct Ping {
  static constexpr std::string_view type = "ping";
};
struct Pong {
  static constexpr std::string_view type = "pong";
};

// Accounts

struct Hello {
  static constexpr std::string_view type = "hello";
  int protocol = version;
  std::optional<std::string> name;
  std::optional<std::string> token;
  std::optional<std::string> password;
  std::optional<std::string> join_password;
  bool bot = false;
};

struct SetPassword {
  static constexpr std::string_view type = "set_password";
  std::string password;
  std::optional<std::string> old_password;
};

struct ExportAccount {
  static constexpr std::string_view type = "export_account";
  std::uint32_t offset = 0;
};

struct DeleteAccount {
  static constexpr std::string_view type = "delete_account";
  std::string name;  // one's own, as a confirmation
};

// Games

struct NewGame {
  static constexpr std::string_view type = "new_game";
  Variant variant;
  bool daily = false;
  bool abandon = false;
};

struct ResumeGame {
  static constexpr std::string_view type = "resume_game";
  bool daily = false;
};

struct Move {
  static constexpr std::string_view type = "move";
  Direction dir = Direction::left;
  std::optional<std::uint64_t> seq;
  std::optional<std::string> game;
};

struct Resign {
  static constexpr std::string_view type = "resign";
  std::optional<std::string> game;
};

// Races

struct CreateRace {
  static constexpr std::string_view type = "create_race";
  RaceSettings settings;
};

struct JoinRace {
  static constexpr std::string_view type = "join_race";
  std::string code;
};

struct WatchRace {
  static constexpr std::string_view type = "watch_race";
  std::string code;
};

struct StartRace {
  static constexpr std::string_view type = "start_race";
};

struct LeaveRace {
  static constexpr std::string_view type = "leave_race";
};

struct AddBot {
  static constexpr std::string_view type = "add_bot";
  Strength strength = Strength::medium;
};

struct RemovePlayer {
  static constexpr std::string_view type = "remove_player";
  Seat seat = 0;
};

struct Rematch {
  static constexpr std::string_view type = "rematch";
};

struct Queue {
  static constexpr std::string_view type = "queue";
  Pool pool = Pool::sprint_512;
};

struct LeaveQueue {
  static constexpr std::string_view type = "leave_queue";
};

// Looking things up. Each of these is answered by the message of the same type.

struct GetLeaderboard {
  static constexpr std::string_view type = "leaderboard";
  std::string board;
  Period period = Period::all;
  int limit = 10;
  std::uint64_t offset = 0;
  std::optional<std::string> around;
  bool bots = false;
  bool subscribe = false;
};

struct GetLeaderboards {
  static constexpr std::string_view type = "leaderboards";
};

struct GetProfile {
  static constexpr std::string_view type = "profile";
  std::optional<std::string> name;  // one's own if left out
};

struct GetRaces {
  static constexpr std::string_view type = "races";
};

struct GetReplay {
  static constexpr std::string_view type = "replay";
  std::string game;
  std::uint32_t offset = 0;
};

struct Unsubscribe {
  static constexpr std::string_view type = "unsubscribe";
  std::optional<std::string> board;  // all of them if left out
};

using Request =
    std::variant<Move, Ping, Pong, Hello, SetPassword, ExportAccount, DeleteAccount, NewGame,
                 ResumeGame, Resign, CreateRace, JoinRace, WatchRace, StartRace, LeaveRace, AddBot,
                 RemovePlayer, Rematch, Queue, LeaveQueue, GetLeaderboard, GetLeaderboards,
                 GetProfile, GetRaces, GetReplay, Unsubscribe>;

}  // namespace tilerace::proto
