#include "boards.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace tilerace {

std::ostream& operator<<(std::ostream& out, const Board& board) {
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    if (cell % board.size().cols == 0) out << '\n';
    out << std::setw(7) << (board[cell].empty() ? "." : std::to_string(board[cell].value()));
  }
  return out << '\n';
}

}  // namespace tilerace

namespace tilerace::test {

Board drawn(std::string_view picture) {
  std::vector<Tile> tiles;
  Size size{0, 0};
  std::istringstream lines{std::string{picture}};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words{line};
    std::uint8_t cols = 0;
    for (std::string word; words >> word; ++cols) {
      tiles.push_back(word == "." ? Tile{} : Tile::checked(std::stoull(word)).value());
    }
    if (cols > 0) size = {static_cast<std::uint8_t>(size.rows + 1), cols};
  }
  return Board::from(size, tiles).value();
}

Board random_board(std::mt19937& random) {
  const auto from = [&](int low, int high) {
    return static_cast<std::uint8_t>(low + (random() % (high - low + 1)));
  };
  Board board{Size{from(Size::min_side, Size::max_side), from(Size::min_side, Size::max_side)}};
  const int filled_quarters = from(1, 5);
  const int lowest_rank = from(1, 20);
  const int highest_rank = lowest_rank + from(1, 12);
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    if (cell == 0 || from(1, 4) <= filled_quarters) {
      board[cell] = Tile::of_rank(from(lowest_rank, highest_rank));
    }
  }
  return board;
}

Seed seed_of(int number) {
  Seed seed;
  std::ranges::copy(std::to_string(number), seed.bytes.begin());
  return seed;
}

}  // namespace tilerace::test
