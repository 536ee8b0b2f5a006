#include "engine/game.hpp"

namespace tilerace {
namespace {

Spawn add_spawn(Game& game, std::uint32_t index) {
  const Spawn spawn = draw_spawn(game.seed, index, game.rules, game.board);
  game.board[spawn.cell] = spawn.tile;
  if (game.rules == Rules::ones) game.score = game.board.sum();
  return spawn;
}

}  // namespace

Game start_game(Variant variant, const Seed& seed) {
  Game game{.rules = variant.rules, .seed = seed, .board = Board{variant.size}};
  for (std::uint32_t index = 0; index < starting_tiles; ++index) add_spawn(game, index);
  return game;
}

bool spawns_after(Rules rules, const Slide& slid) {
  return slid.shifted || (rules == Rules::ones && slid.board.empty_cells() > 0);
}

Step play(const Game& game, Direction direction) {
  Step step{.game = game};
  const Slide slid = slide(game.board, direction);
  if (!spawns_after(game.rules, slid)) return step;

  step.game.board = slid.board;
  if (game.rules == Rules::classic) step.game.score += slid.gained;
  step.spawn = add_spawn(step.game, starting_tiles + game.moves);
  ++step.game.moves;
  return step;
}

}  // namespace tilerace
