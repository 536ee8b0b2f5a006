// Checks a finished game's claims against its seed and moves.
#pragma once

#include <span>
#include <string>

#include <tl/expected.hpp>

#include "engine/game.hpp"

namespace tilerace {

struct TimedMove {
  Direction direction = Direction::left;
  Millis time{};  // since the game began

  bool operator==(const TimedMove&) const = default;
};

// What somebody says of a game.
struct Claim {
  Variant variant;
  Seed seed;
  Commitment commitment;
  std::span<const TimedMove> moves;
  std::span<const Tile> board;
  Score score = 0;
  bool stuck = false;  // claimed to have ended for want of a move
};

// The final position, or a sentence that names the first thing that is wrong.
tl::expected<Game, std::string> verify(const Claim& claim);

}  // namespace tilerace
