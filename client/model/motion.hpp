// The latest move on a board, with the times from which its effects are drawn.
#pragma once

#include <optional>

#include "client/model/instant.hpp"
#include "engine/board.hpp"

namespace tilerace::client {

struct Motion {
  Board from;
  Direction direction = Direction::left;
  Instant began;
  std::optional<Spawn> spawn;  // once the server has said which
  Instant spawned;
};

}  // namespace tilerace::client
