#include "boards.hpp"
#include "tests/support/catch.hpp"

namespace tilerace::test {

TEST_CASE("spawns follow the ChaCha20 keystream of RFC 8439") {
  // The zero key's stream starts 76b8e0ad a0f13d90 405d6ae5 5386bd28: the numbers 2917185654,
  // 2419978656, 3848953152 and 683509331. The second is 0 modulo 16, and the fourth 11 modulo 15.
  CHECK(start_game({}, Seed{}).board == drawn(R"(
      2 . . .
      . . . .
      . . . .
      2 . . .)"));
}

TEST_CASE("a commitment is the SHA-256 of the seed") {
  CHECK(to_hex(commit_to(Seed{}).bytes) ==
        "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925");
}

TEST_CASE("one classic spawn in ten is a 4, and every empty cell is as likely") {
  const Board board = drawn(R"(
      . 8 .
      8 . .)");
  int fours = 0;
  std::array<int, 6> landed{};
  for (std::uint32_t index = 0; index < 20'000; ++index) {
    const Spawn spawn = draw_spawn(seed_of(1), index, Rules::classic, board);
    fours += spawn.tile == Tile::of(4) ? 1 : 0;
    ++landed.at(spawn.cell);
  }
  CHECK(fours == Approx(2000).margin(150));
  CHECK(landed[1] + landed[3] == 0);
  for (const int cell : {0, 2, 4, 5}) CHECK(landed.at(cell) == Approx(5000).margin(250));
}

TEST_CASE("a classic move that changes nothing spawns nothing and draws nothing") {
  const Game game{.seed = seed_of(1), .board = drawn(R"(
      2 4 .
      8 . .)")};
  const Step step = play(game, Direction::left);
  CHECK_FALSE(step.spawn);
  CHECK(step.game == game);
}

TEST_CASE("in ones a move that shifts nothing still spawns, if a cell is empty") {
  const Game game{.rules = Rules::ones, .seed = seed_of(1), .board = drawn(R"(
      1 2
      1 .)")};
  const Step filled = play(game, Direction::left);
  CHECK(filled.game.board == drawn(R"(
      1 2
      1 1)"));
  CHECK(filled.game.score == 5);

  const Game full{.rules = Rules::ones, .board = drawn(R"(
      1 2
      1 4)")};
  CHECK_FALSE(play(full, Direction::left).spawn);
  CHECK_FALSE(full.stuck());
}

TEST_CASE("a game is won when 2048 appears, and goes on") {
  const Game game{.board = drawn(R"(
      1024 1024 .
      1024 1024 .)")};
  const Game won = play(game, Direction::left).game;
  const Game further = play(won, Direction::up).game;
  CHECK_FALSE(game.won());
  CHECK(won.won());
  CHECK(further.won());
  CHECK(further.board.largest() == Tile::of(4096));
  CHECK(further.score == 8192);
}

TEST_CASE("on every size, a game starts with two tiles and each move adds one and scores by rule") {
  const Rules rules = GENERATE(Rules::classic, Rules::ones);
  const auto rows = GENERATE(range<std::uint8_t>(2, 9));
  const auto cols = GENERATE(range<std::uint8_t>(2, 9));
  std::mt19937 random{2048};

  Game game = start_game({rules, {rows, cols}}, seed_of((rows * 10) + cols));
  REQUIRE(game.board.empty_cells() == (rows * cols) - 2);
  REQUIRE(game.score == (rules == Rules::ones ? 2 : 0));
  while (!game.stuck() && game.moves < 100) {
    const Direction direction = directions.at(random() % directions.size());
    const auto [next, spawn] = play(game, direction);
    if (!spawn) continue;
    Slide slid = slide(game.board, direction);
    REQUIRE(slid.board[spawn->cell].empty());
    slid.board[spawn->cell] = spawn->tile;
    REQUIRE(next.board == slid.board);
    REQUIRE(next.moves == game.moves + 1);
    REQUIRE(next.score == game.score + (rules == Rules::ones ? 1 : slid.gained));
    game = next;
  }
}

}  // namespace tilerace::test
