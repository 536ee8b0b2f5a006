// Solo, daily and marathon games. Only a connected player's current game is in memory; every other
// one waits in the store.
#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "proto/names.hpp"
#include "server/core/games/game_results.hpp"
#include "server/core/games/pace_check.hpp"
#include "server/core/runtime/random.hpp"

namespace tilerace::core {

// An unfinished game as it comes from the store.
struct WaitingGame {
  records::GameRecord record;
  std::vector<TimedMove> latest_moves;
  std::optional<proto::UnixTime> closes_at;  // of its marathon
};

// A player has at most one unfinished game in each slot: solo, daily, and one for each marathon.
struct GameSlot {
  proto::GameKind kind = proto::GameKind::solo;
  std::optional<std::string> marathon;

  static GameSlot of(const records::GameRecord& game) { return {game.kind(), game.tournament}; }
  // The one that a `new_game` or `resume_game` is about.
  static GameSlot asked_by(const auto& request) {
    const auto& code = request.tournament;
    return {request.daily ? proto::GameKind::daily : proto::GameKind::solo,
            code ? std::optional{proto::plain_code(*code)} : std::nullopt};
  }
  bool operator==(const GameSlot&) const = default;
};

// The player's last-played unfinished game: in this slot or, if none is given, in any.
std::optional<WaitingGame> waiting_game(Store& store, PlayerId player,
                                        const std::optional<GameSlot>& slot = {});

class SoloGames {
 public:
  struct Dependencies {
    Timers& timers;
    Random& random;
    Jobs& jobs;
    Sessions& sessions;
    RateLimits& limits;
    Journal& journal;
    const PaceCheck& pace;
    GameResults& results;
    const LiveLeaderboards& leaderboards;
  };

  // Takes the game that a request asked for, once the store has it ready, and replies.
  using Ready = std::function<void(Session&, WaitingGame)>;

  explicit SoloGames(const Dependencies& deps)
      : deps_(deps), closing_alarm_(deps.timers, [this] { close_some_games(); }) {}

  Handled start(Session& session, const proto::NewGame& request, Ready ready);
  // Replies itself if the game is current already.
  Handled resume(Session& session, const proto::ResumeGame& request, Ready ready);
  Handled handle(Session& session, const Player& player, const proto::Move& request);
  Handled handle(Session& session, const Player& player, const proto::Resign& request);

  // Makes the game current, unless its day or marathon has closed since it was read.
  Result<proto::GameState> open(const Player& player, WaitingGame waiting);
  // The game as it stands, without making it current.
  proto::GameState state_of(const Player& player, const WaitingGame& waiting) const;
  // Saves the player's current game, if there is one; set_aside() also lets go of it.
  void save(PlayerId player);
  void set_aside(PlayerId player);
  // From now on no daily game up to and including this day is opened. Sets aside those that are
  // current, and returns them.
  std::vector<GameId> close_days(proto::Day through);
  // A marathon's current games end by themselves at its close. This brings that forward to now.
  void close_marathon(const std::string& code);
  // Ends the player's game in a marathon that has closed, be it current or set aside.
  void end_marathon_game(const std::string& code, PlayerId player);
  bool has_games_to_close() const;
  std::optional<GameSlot> current_slot(PlayerId player) const;
  // Null if there is none.
  const LiveGame* current_game(PlayerId player) const;

 private:
  struct Current {
    Journal::Tracked game;
    Instant zero;  // when its clock read zero, once it has a move
    std::optional<proto::UnixTime> closes_at;
    bool abandoning = false;  // the store is ending it, so its closing time must not
  };

  void finish_abandoning(PlayerId player, bool ended);
  void start_clock(Current& current);
  Millis clock_of(const Current& current) const;
  proto::GameState state_of(const Player& player, const LiveGame& game, Millis clock) const;
  proto::GameState state_of(const Player& player, const Current& current) const;

  void record(PlayerId player, std::optional<Resigner> resigner);
  void close_at(PlayerId player, proto::UnixTime time);
  // Ends the player's current game if its marathon has closed.
  void close_if_due(PlayerId player);
  void close_some_games();

  Dependencies deps_;
  std::unordered_map<PlayerId, Current> current_;
  proto::Day closed_through_{};
  std::set<std::pair<proto::UnixTime, PlayerId>> closing_;  // may list games that have gone
  Alarm closing_alarm_;
};

}  // namespace tilerace::core
