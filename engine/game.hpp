// A game as a value: a move takes one game and gives the next.
#pragma once

#include <optional>

#include "engine/board.hpp"
#include "engine/spawns.hpp"

namespace tilerace {

inline constexpr std::uint32_t starting_tiles = 2;

struct Game {
  Rules rules = Rules::classic;
  Seed seed;
  Board board;
  Score score = 0;
  std::uint32_t moves = 0;  // those that spawned; the others leave no trace

  Variant variant() const { return {rules, board.size()}; }
  bool won() const { return board.largest() >= winning_tile; }
  bool stuck() const { return is_stuck(board); }

  bool operator==(const Game&) const = default;
};

struct Step {
  Game game;
  std::optional<Spawn> spawn;  // nothing if the move changed nothing
};

Game start_game(Variant variant, const Seed& seed);
Step play(const Game& game, Direction direction);

// Whether a move with this slide brings a new tile, and so counts as a move.
bool spawns_after(Rules rules, const Slide& slid);

}  // namespace tilerace
