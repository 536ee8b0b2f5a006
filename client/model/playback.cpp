#include "client/model/playback.hpp"

#include <algorithm>
#include <utility>

namespace tilerace::client {

Playback::Playback(proto::Replay replay, Instant now)
    : replay_(std::move(replay)),
      game_(start_game(replay_.variant, replay_.seed)),
      marks_{game_},
      last_move_(now) {}

void Playback::advance(Instant now) {
  while (deadline() <= now) play_one(deadline());
}

Instant Playback::deadline() const {
  if (paused_ || ended()) return never;
  // Moves that were sent in one burst are still worth seeing one by one.
  constexpr Millis min_pause{30};
  const Millis pause = std::clamp(replay_.inputs[position_].time - clock(), min_pause, max_pause);
  return last_move_ + std::chrono::duration_cast<Instant::duration>(pause / speed());
}

void Playback::toggle_pause(Instant now) {
  if (ended()) step(-std::ssize(replay_.inputs), now);
  paused_ = !paused_;
  last_move_ = now;
}

void Playback::step(std::int64_t moves, Instant now) {
  const auto target = static_cast<std::size_t>(std::clamp<std::int64_t>(
      static_cast<std::int64_t>(position_) + moves, 0, std::ssize(replay_.inputs)));
  if (target < position_) {
    game_ = marks_[target / moves_between_marks];
    position_ = target - (target % moves_between_marks);
  }
  while (position_ < target) play_one(now);
  if (moves != 1) motion_.reset();
  paused_ = true;
}

void Playback::change_speed(int notches, Instant now) {
  speed_ = std::clamp(static_cast<int>(speed_) + notches, 0, static_cast<int>(speeds.size()) - 1);
  last_move_ = now;
}

Millis Playback::clock() const {
  return position_ == 0 ? Millis{} : replay_.inputs[position_ - 1].time;
}

void Playback::play_one(Instant now) {
  const Direction direction = replay_.inputs[position_++].direction;
  const Step played = play(game_, direction);
  motion_ = Motion{game_.board, direction, now, played.spawn, now};
  game_ = played.game;
  last_move_ = now;
  if (position_ == marks_.size() * moves_between_marks) marks_.push_back(game_);
}

}  // namespace tilerace::client
