// Plays the server's own bots in one race, at a person's pace. They think off the arena's thread,
// and one at a time, so that a room full of bots gets no more of the workers than a room with one.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/arena/context.hpp"
#include "server/arena/referee.hpp"

namespace tilerace::arena {

std::string house_bot_name(Strength strength, Seat seat);

class HouseBots {
 public:
  using Play = std::function<void(Seat, Direction)>;

  // They start at once, and stop when this is destroyed.
  HouseBots(Context& context, const Referee& referee, Play play);

 private:
  struct Bot {
    Seat seat = 0;
    Strength strength = Strength::medium;
    Instant due;
  };

  Instant next_move_time(Strength strength);
  void wait_for_next();
  void think();

  Context& context_;
  const Referee& referee_;
  Play play_;
  std::vector<Bot> bots_;  // the next to move first
  Alarm alarm_;
  std::shared_ptr<HouseBots*> self_ = std::make_shared<HouseBots*>(this);
};

}  // namespace tilerace::arena
