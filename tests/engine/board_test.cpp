#include <algorithm>

#include "boards.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::test {
namespace {

template <class Property>
void for_many_boards(Property property) {
  std::mt19937 random{2048};
  for (int round = 0; round < 2000; ++round) {
    const Board board = random_board(random);
    CAPTURE(board);
    property(board);
  }
}

Board turned_clockwise(const Board& board) {
  const auto [rows, cols] = board.size();
  Board turned{Size{cols, rows}};
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) turned[(col * rows) + rows - 1 - row] = board.at(row, col);
  }
  return turned;
}

}  // namespace

TEST_CASE("tiles pack toward the wall, and equal neighbours merge across gaps") {
  const Board before = drawn(R"(
      2 . . 2
      . 4 2 .
      2 . 2 8)");
  CHECK(slide(before, Direction::left).board == drawn(R"(
      4 . . .
      4 2 . .
      4 8 . .)"));
  CHECK(slide(before, Direction::right).board == drawn(R"(
      . . . 4
      . . 4 2
      . . 4 8)"));
  CHECK(slide(before, Direction::up).board == drawn(R"(
      4 4 4 2
      . . . 8
      . . . .)"));
  CHECK(slide(before, Direction::down).board == drawn(R"(
      . . . .
      . . . 2
      4 4 4 8)"));
}

TEST_CASE("of three equal tiles, the two nearest the wall merge") {
  const Board before = drawn(R"(
      2 2 2
      4 4 4)");
  CHECK(slide(before, Direction::left).board == drawn(R"(
      4 2 .
      8 4 .)"));
  CHECK(slide(before, Direction::right).board == drawn(R"(
      . 2 4
      . 4 8)"));
}

TEST_CASE("a tile merges once a move, so 8 8 16 does not become 32") {
  const Slide slid = slide(drawn(R"(
       8 8 16 .
      16 8  8 .
       4 4  4 4)"),
                           Direction::left);
  CHECK(slid.board == drawn(R"(
      16 16 . .
      16 16 . .
       8  8 . .)"));
  CHECK(slid.gained == 48);
}

TEST_CASE("large tiles and their scores do not wrap around") {
  const Slide slid = slide(drawn(R"(
           32768      32768
          131072     131072
      4294967296 4294967296)"),
                           Direction::left);
  CHECK(slid.board == drawn(R"(
           65536 .
          262144 .
      8589934592 .)"));
  CHECK(slid.gained == 8'590'262'272);
}

TEST_CASE("a full board that can still merge is not stuck") {
  CHECK_FALSE(is_stuck(drawn(R"(
      2 4 2
      4 8 8)")));
  CHECK_FALSE(is_stuck(drawn(R"(
      2 4 8
      4 2 8)")));
}

TEST_CASE("the end of one row does not touch the start of the next") {
  CHECK(is_stuck(drawn(R"(
      2 4 8
      8 2 4)")));
}

TEST_CASE("a board takes exactly as many tiles as it has cells") {
  CHECK(Board::from({2, 3}, std::vector<Tile>(6)));
  CHECK_FALSE(Board::from({2, 3}, std::vector<Tile>(5)));
  CHECK_FALSE(Board::from({8, 8}, std::vector<Tile>(65)));
}

TEST_CASE("a slide keeps the sum of the tiles, and says whether it changed the board") {
  for_many_boards([](const Board& board) {
    for (const Direction direction : directions) {
      const Slide slid = slide(board, direction);
      REQUIRE(slid.board.sum() == board.sum());
      REQUIRE(slid.shifted == (slid.board != board));
    }
  });
}

TEST_CASE("the four directions are one rule, turned") {
  for_many_boards([](Board board) {
    Slide expected = slide(board, Direction::left);
    for (const Direction direction : {Direction::up, Direction::right, Direction::down}) {
      board = turned_clockwise(board);
      expected.board = turned_clockwise(expected.board);
      const Slide slid = slide(board, direction);
      REQUIRE(slid.board == expected.board);
      REQUIRE(slid.gained == expected.gained);
    }
  });
}

TEST_CASE("a board is stuck exactly when no direction changes it") {
  int stuck = 0;
  for_many_boards([&](const Board& board) {
    const auto changes = [&](Direction direction) { return slide(board, direction).shifted; };
    REQUIRE(is_stuck(board) == std::ranges::none_of(directions, changes));
    stuck += is_stuck(board) ? 1 : 0;
  });
  CHECK(stuck > 10);
}

TEST_CASE("following every tile's journey gives the slid board") {
  for_many_boards([](const Board& board) {
    for (const Direction direction : directions) {
      Board arrived{board.size()};
      for (const auto [from, to, merges] : trace_slide(board, direction)) {
        arrived[to] = merges ? arrived[to].doubled() : board[from];
      }
      REQUIRE(arrived == slide(board, direction).board);
    }
  });
}

}  // namespace tilerace::test
