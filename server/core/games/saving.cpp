#include "server/core/games/saving.hpp"

namespace tilerace::core {

using records::GameRecord;

namespace {

void write(Store& store, const GameSave& save) {
  store.save_game(save.record);
  if (!save.moves.bytes.empty()) store.add_moves(save.record.id, save.moves);
}

// A save may come after its player was deleted and their games were purged, as when a node has not
// heard of it yet. What it has put back is then removed at once. A race's settlement does the same.
std::optional<records::Account> write_and_read_owner(Store& store, const GameSave& save) {
  const GameRecord& game = save.record;
  std::optional<records::Account> owner;
  store.together([&] { write(store, save); }, [&] { owner = owner_of(store, game.player); });
  if (!owner && game.player && !game.race) purge_unless_racing(store, *game.player);
  return owner;
}

}  // namespace

Result<records::GameRecord> finished_game(Store& store, std::string_view id) {
  const auto parsed = parse_game_id(id);
  auto game = parsed ? store.game(*parsed) : std::nullopt;
  // A deleted player's games are removed only step by step.
  if (game && game->reason && (!game->player || store.account(*game->player)))
    return std::move(*game);
  return refuse(ErrorCode::no_such_game, "No finished game has that id; check it.");
}

std::optional<records::Account> owner_of(Store& store, std::optional<PlayerId> player) {
  return player ? store.account(*player) : std::nullopt;
}

std::vector<GameRecord> locked_games(Store& store, const std::vector<GameId>& ids) {
  const auto read_all = [&] {
    std::vector<GameRecord> games;
    store.together_for(ids, [&](GameId id) {
      if (auto game = store.game(id)) games.push_back(std::move(*game));
    });
    return games;
  };
  std::vector<PlayerId> players;
  for (const GameRecord& game : read_all()) {
    if (game.player) players.push_back(*game.player);
  }
  store.lock_players(players);
  return read_all();
}

Scope scope_of(std::span<const GameSave> saves) {
  Scope scope;
  for (const GameSave& save : saves) {
    scope.players.push_back(scope_player(save.record.player, save.record.id));
  }
  return scope;
}

void save_game(Store& store, const GameSave& save) {
  if (save.record.race) return write(store, save);
  write_and_read_owner(store, save);
}

void end_game(Store& store, const GameSave& save, StoredGames& stored) {
  const GameRecord& game = save.record;
  const auto account = write_and_read_owner(store, save);
  stored.ended.push_back(game);
  if (account) {
    stored.ended.back().bot = ranks_as_bot(*account, game);
    count_game(store, *account, game, stored.bests);
  }
  if (game.day && game.player) {
    const auto earlier = store.best_daily_score(*game.player, *game.day, game.bot);
    if (earlier && game.game.score <= *earlier) stored.short_of_daily_best.insert(game.id);
  }
}

void end_stored_game(Store& store, GameRecord game, proto::Reason reason, proto::UnixTime now,
                     StoredGames& stored) {
  const Millis clock = game.game.moves == 0 ? Millis{} : now - game.started_at;
  LiveGame live{std::move(game)};
  live.end(reason, clock);
  end_game(store, live.take_save(now), stored);
}

// Another node may have put the player in a race just as they were deleted. That race cannot be
// resumed without their game, so their rows stay until its settlement asks again.
bool purge_unless_racing(Store& store, PlayerId player) {
  constexpr int rows_a_step = 100;  // a few milliseconds
  return !store.has_unfinished_race(player) && store.purge_some(player, rows_a_step);
}

}  // namespace tilerace::core
