// What a result does to the stored records. These run on the store's thread, each inside one
// transaction, so that a game, its leaderboard rows and its ratings are stored together or not.
#pragma once

#include <vector>

#include "server/arena/live_game.hpp"
#include "server/records/store.hpp"

namespace tilerace::arena::ledger {

using Bests = std::vector<ranking::Best>;

// What was stored, for the arena to show and announce.
struct Entered {
  std::vector<records::GameRecord> ended;
  Bests bests;  // the rows that changed
  std::optional<records::RaceRecord> race;
};

// The board on which the game's score counts, if it does.
std::optional<std::string> score_board_of(const records::GameRecord& game);

void save_game(records::Store& store, const GameSave& save);
// Saves a game that is over, and counts it.
void end_game(records::Store& store, const GameSave& save, Entered& entered);
// Ends a game that is not in memory.
void end_stored_game(records::Store& store, records::GameRecord game, proto::Reason reason,
                     proto::UnixTime now, Entered& entered);

// Saves a race and the games that have just ended in it. If the race is over, it also settles the
// win and the ratings, and unseals the games.
Entered save_race(records::Store& store, records::RaceRecord race,
                  const std::vector<GameSave>& ended);

// Ends the daily games of all days up to and with `through`, and makes their seeds public. A game
// `in_play` is among those ended even if another arena got to it first, so that its player is told.
Entered close_days(records::Store& store, proto::Day through, proto::UnixTime now,
                   const std::vector<GameId>& in_play);

// Works a player's rows out anew from their games, and returns them all.
Bests recount(records::Store& store, const records::Account& account);

}  // namespace tilerace::arena::ledger
