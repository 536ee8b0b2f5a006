// A grid of tiles, and what sliding does to it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/types.hpp"

namespace tilerace {

// Cells are numbered in row-major order, from 0.
class Board {
 public:
  constexpr Board() = default;
  constexpr explicit Board(Size size) : size_(size) {}

  // Nothing if `tiles` does not fill `size` exactly.
  static std::optional<Board> from(Size size, std::span<const Tile> tiles);

  constexpr Size size() const { return size_; }
  constexpr Tile operator[](int cell) const { return cells_[cell]; }
  constexpr Tile& operator[](int cell) { return cells_[cell]; }
  constexpr Tile at(int row, int col) const { return cells_[(row * size_.cols) + col]; }
  std::span<const Tile> tiles() const { return std::span{cells_}.first(size_.cells()); }

  int empty_cells() const;
  Tile largest() const;
  Score sum() const;

  bool operator==(const Board&) const = default;

 private:
  Size size_;
  std::array<Tile, Size::max_cells> cells_{};
};

struct Slide {
  Board board;
  Score gained = 0;  // the sum of the tiles made by merging
  bool shifted = false;
};

// Packs tiles toward the wall. Equal neighbours merge, those nearest the wall first, each tile at
// most once.
Slide slide(const Board& board, Direction direction);

// Where one tile goes in a slide, for drawing it on its way.
struct Journey {
  int from = 0;
  int to = 0;
  bool merges = false;  // it lands on its equal, whose own journey ends at `to` as well

  bool operator==(const Journey&) const = default;
};

// One journey for each tile of `board`, including those that stay put.
std::vector<Journey> trace_slide(const Board& board, Direction direction);

// Full, and no direction changes it.
bool is_stuck(const Board& board);

}  // namespace tilerace
