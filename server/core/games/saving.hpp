// Stores games. These run on the store's thread, each inside one transaction, so that a game and
// its leaderboard rows are stored together or not at all.
#pragma once

#include <map>
#include <unordered_set>
#include <vector>

#include "server/core/games/live_game.hpp"
#include "server/core/leaderboards/bests.hpp"
#include "server/core/runtime/jobs.hpp"

namespace tilerace::core {

// The games that a transaction has ended, for the core to announce.
struct StoredGames {
  std::vector<records::GameRecord> ended;
  Bests bests;  // the rows that changed
  // Daily games that did not beat their player's earlier ones, which no one board shows.
  std::unordered_set<GameId> short_of_daily_best;
  // Only a task fills these two in.
  Bests dropped;
  std::map<PlayerId, int> refunded;  // rating points
};

// The finished game with this id, as somebody typed it, or `no_such_game`.
Result<records::GameRecord> finished_game(Store& store, std::string_view id);
// Nobody for a house bot, or a player who has been deleted.
std::optional<records::Account> owner_of(Store& store, std::optional<PlayerId> player);

// For games that other nodes may be saving: locks their players, and reads those that there are.
std::vector<records::GameRecord> locked_games(Store& store, const std::vector<GameId>& ids);

// A house bot has no id, so in a scope it goes by its game's, made negative to be nobody else's.
inline PlayerId scope_player(std::optional<PlayerId> player, GameId game) {
  return player.value_or(PlayerId{-static_cast<std::int64_t>(game)});
}
// Of a job that stores these.
Scope scope_of(std::span<const GameSave> saves);

// The rest need the game's player to be locked.
void save_game(Store& store, const GameSave& save);
// Saves a game that is over, and counts it.
void end_game(Store& store, const GameSave& save, StoredGames& stored);
// Ends a game that is not in memory.
void end_stored_game(Store& store, records::GameRecord game, proto::Reason reason,
                     proto::UnixTime now, StoredGames& stored);
// Removes some of a deleted player's rows. True if it needs another step.
bool purge_unless_racing(Store& store, PlayerId player);

}  // namespace tilerace::core
