#include "engine/solver.hpp"

#include "boards.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::test {
namespace {

int games_that_make(Tile target, Rules rules, Strength strength, int games) {
  int made = 0;
  for (int number = 0; number < games; ++number) {
    Game game = start_game({.rules = rules}, seed_of(number));
    while (game.board.largest() < target && !game.stuck()) {
      game = play(game, choose_move(game.board, rules, strength).value()).game;
    }
    made += game.stuck() ? 0 : 1;
  }
  return made;
}

}  // namespace

TEST_CASE("a bot's move always counts, is the same each time, and is missing only when stuck") {
  const Strength strength = GENERATE(Strength::easy, Strength::medium, Strength::hard);
  const Rules rules = GENERATE(Rules::classic, Rules::ones);
  std::mt19937 random{2048};
  for (int round = 0; round < 100; ++round) {
    const Board board = random_board(random);
    CAPTURE(board);
    const auto direction = choose_move(board, rules, strength);
    REQUIRE(direction.has_value() != is_stuck(board));
    REQUIRE(direction == choose_move(board, rules, strength));
    if (direction) REQUIRE(spawns_after(rules, slide(board, *direction)));
  }
}

TEST_CASE("a bot that looks ahead sees which of two moves is fatal") {
  // After `down` any spawn ends the game. After `right` the two 8s can merge.
  const Board board = drawn(R"(
      256 16 512
       32  8 128
        8 64   .)");
  const Strength strength = GENERATE(Strength::medium, Strength::hard);
  CHECK(choose_move(board, Rules::classic, strength) == Direction::right);
}

TEST_CASE("the strengths are clearly apart") {
  CHECK(games_that_make(Tile::of(512), Rules::classic, Strength::easy, 20) <= 6);
  CHECK(games_that_make(Tile::of(512), Rules::classic, Strength::medium, 20) >= 16);
  CHECK(games_that_make(Tile::of(512), Rules::ones, Strength::medium, 20) >= 16);
  CHECK(games_that_make(winning_tile, Rules::classic, Strength::medium, 20) <= 8);
  CHECK(games_that_make(winning_tile, Rules::classic, Strength::hard, 2) == 2);
}

}  // namespace tilerace::test
