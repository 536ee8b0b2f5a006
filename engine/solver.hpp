// An expectimax player. It sees the board and never the seed, and its work a move is bounded.
#pragma once

#include <optional>

#include "engine/board.hpp"

namespace tilerace {

enum class Strength : std::uint8_t { easy, medium, hard };
constexpr auto spellings(Strength /*tag*/) {
  return std::to_array<std::string_view>({"easy", "medium", "hard"});
}

// A direction that counts as a move, or nothing if the board is stuck. The same board always gives
// the same answer.
std::optional<Direction> choose_move(const Board& board, Rules rules, Strength strength);

}  // namespace tilerace
