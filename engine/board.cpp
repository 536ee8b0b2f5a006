#include "engine/board.hpp"

#include <algorithm>

namespace tilerace {
namespace {

// A board seen as parallel lines that each start at the wall that tiles slide toward.
struct Lines {
  int count;
  int length;
  int first_wall;  // the cell at which line 0 starts
  int next_line;   // from the start of one line to that of the next
  int next_cell;   // along a line, away from the wall
};

constexpr Lines lines_toward(Direction direction, Size size) {
  const int rows = size.rows;
  const int cols = size.cols;
  switch (direction) {
    case Direction::left: return {rows, cols, 0, cols, 1};
    case Direction::right: return {rows, cols, cols - 1, cols, -1};
    case Direction::up: return {cols, rows, 0, 1, cols};
    case Direction::down: break;
  }
  return {cols, rows, (rows - 1) * cols, 1, -cols};
}

template <class Visit>
void for_each_journey(const Board& board, Direction direction, Visit visit) {
  const Lines lines = lines_toward(direction, board.size());
  for (int line = 0; line < lines.count; ++line) {
    const int wall = lines.first_wall + (line * lines.next_line);
    int vacant = wall;
    Tile unmerged;  // the last tile put down, as long as it can still take a merge
    for (int step = 0; step < lines.length; ++step) {
      const int from = wall + (step * lines.next_cell);
      const Tile tile = board[from];
      if (tile.empty()) continue;
      if (tile == unmerged) {
        visit(Journey{from, vacant - lines.next_cell, true});
        unmerged = Tile{};
      } else {
        visit(Journey{from, vacant, false});
        unmerged = tile;
        vacant += lines.next_cell;
      }
    }
  }
}

}  // namespace

std::optional<Board> Board::from(Size size, std::span<const Tile> tiles) {
  if (std::ssize(tiles) != size.cells()) return std::nullopt;
  Board board{size};
  std::ranges::copy(tiles, board.cells_.begin());
  return board;
}

int Board::empty_cells() const {
  return static_cast<int>(std::ranges::count(tiles(), Tile{}));
}

Tile Board::largest() const {
  return std::ranges::max(tiles());
}

Score Board::sum() const {
  Score total = 0;
  for (const Tile tile : tiles()) total += tile.value();
  return total;
}

Slide slide(const Board& board, Direction direction) {
  Slide result{.board = Board{board.size()}};
  for_each_journey(board, direction, [&](Journey journey) {
    const Tile tile = journey.merges ? board[journey.from].doubled() : board[journey.from];
    result.board[journey.to] = tile;
    if (journey.merges) result.gained += tile.value();
    if (journey.from != journey.to) result.shifted = true;
  });
  return result;
}

std::vector<Journey> trace_slide(const Board& board, Direction direction) {
  std::vector<Journey> journeys;
  for_each_journey(board, direction, [&](Journey journey) { journeys.push_back(journey); });
  return journeys;
}

bool is_stuck(const Board& board) {
  // On a full board a direction merges exactly when its opposite does.
  return board.empty_cells() == 0 && !slide(board, Direction::left).shifted &&
         !slide(board, Direction::up).shifted;
}

}  // namespace tilerace
