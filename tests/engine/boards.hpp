// Boards for tests: drawn as text, or made up from a seed.
#pragma once

#include <ostream>
#include <random>
#include <string_view>

#include "engine/game.hpp"

namespace tilerace {

// Draws the board as `drawn` reads it, so that a failure shows both boards.
std::ostream& operator<<(std::ostream& out, const Board& board);

}  // namespace tilerace

namespace tilerace::test {

// A line a row, with a dot for an empty cell.
Board drawn(std::string_view picture);

// Of any size, from nearly empty to full, and with few values so that merges are common.
Board random_board(std::mt19937& random);
Seed seed_of(int number);

}  // namespace tilerace::test
