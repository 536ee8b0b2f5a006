// Solo and daily games. Only a connected player's current game is in memory; every other one waits
// in the store.
#pragma once

#include <functional>
#include <unordered_map>

#include "server/arena/results.hpp"

namespace tilerace::arena {

// An unfinished game as it comes from the store.
struct WaitingGame {
  records::GameRecord record;
  std::vector<TimedMove> latest_moves;
};

// The player's last-played unfinished game: of this kind or, if none is given, solo or daily.
std::optional<WaitingGame> waiting_game(Store& store, PlayerId player,
                                        std::optional<proto::GameKind> kind = {});

class SoloGames {
 public:
  // A day's games can be finished for this long after it.
  static constexpr std::chrono::hours daily_grace{1};

  // What it needs of the rooms.
  struct Racing {
    std::function<bool(PlayerId)> is_racing;
    std::function<void(const Session&)> step_out;  // of a room that it only looks on in
    std::function<void(const Session&)> rejoin;
  };

  SoloGames(Context& context, Results& results, const Scoreboard& scoreboard, Racing racing);

  Handled handle(Session& session, const Player& player, const proto::NewGame& request);
  Handled handle(Session& session, const Player& player, const proto::ResumeGame& request);
  Handled handle(Session& session, const Player& player, const proto::Move& request);
  Handled handle(Session& session, const Player& player, const proto::Resign& request);

  // Makes the game current, unless a race has begun or its day has closed since it was read.
  Result<proto::GameState> open(const Player& player, WaitingGame waiting);
  // Saves the player's current game, if there is one; set_aside() also lets go of it.
  void save(PlayerId player);
  void set_aside(PlayerId player);
  std::optional<proto::GameKind> current_kind(PlayerId player) const;

 private:
  struct Current {
    Journal::Kept game;
    Instant zero;  // when its clock read zero
  };

  Millis clock_of(const Current& current) const;
  proto::GameState state_of(const Player& player, const LiveGame& game, Millis clock) const;
  proto::GameState state_of(const Player& player, const Current& current) const;
  void reply_with(Session& session, WaitingGame waiting);
  void record(PlayerId player, std::optional<Resigner> resigner);
  void close_past_days();

  Context& context_;
  Results& results_;
  const Scoreboard& scoreboard_;
  Racing racing_;
  std::unordered_map<PlayerId, Current> current_;
  proto::Day closed_through_{};
  Alarm closing_time_;
};

}  // namespace tilerace::arena
