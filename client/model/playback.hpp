// Plays a finished game back from its seed and moves, at its own pace or a multiple of it.
#pragma once

#include <array>
#include <vector>

#include "client/model/motion.hpp"
#include "proto/messages.hpp"

namespace tilerace::client {

class Playback {
 public:
  // A game can wait for days between two moves; its audience should not.
  static constexpr Millis max_pause{1500};
  static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0};

  Playback(proto::Replay replay, Instant now);

  void advance(Instant now);
  Instant deadline() const;

  // Plays from the start if it had reached the end.
  void toggle_pause(Instant now);
  // Pauses, this many moves later or earlier.
  void step(std::int64_t moves, Instant now);
  void change_speed(int notches, Instant now);

  const proto::Replay& replay() const { return replay_; }
  const Game& game() const { return game_; }
  const std::optional<Motion>& motion() const { return motion_; }
  std::size_t position() const { return position_; }
  Millis clock() const;
  bool paused() const { return paused_; }
  bool ended() const { return position_ == replay_.inputs.size(); }
  double speed() const { return speeds[speed_]; }

 private:
  static constexpr std::size_t moves_between_marks = 256;

  void play_one(Instant now);

  proto::Replay replay_;
  Game game_;
  std::vector<Game> marks_;  // so that a step back need not start from the first move
  std::size_t position_ = 0;
  std::optional<Motion> motion_;
  Instant last_move_;
  bool paused_ = false;
  std::size_t speed_ = 2;
};

}  // namespace tilerace::client
