// Stores results and then, in this order, puts them on the leaderboards and announces them.
#pragma once

#include <functional>

#include "server/arena/ledger.hpp"
#include "server/arena/scoreboard.hpp"

namespace tilerace::arena {

// The `resign` request that a game's `game_over` answers.
struct Resigner {
  ClientId client{};
  GameId game{};
};

proto::RaceOver race_over_of(const records::RaceRecord& race);

class Results {
 public:
  // Called before `race_over` goes to the racers; with nothing if the race could not be stored.
  using RaceStored = std::function<void(const std::optional<records::RaceRecord>&)>;

  Results(Context& context, Scoreboard& scoreboard) : context_(context), scoreboard_(scoreboard) {}

  void record_game(GameSave save, std::optional<Resigner> resigner);
  // `stored` is for a race that is over.
  void record_race(records::RaceRecord race, std::vector<GameSave> ended,
                   std::optional<Resigner> resigner, RaceStored stored);
  // For games that some other job has ended and stored.
  void announce(ledger::Entered& entered, std::optional<Resigner> resigner = {});

  // A connection can be dead long before the server knows. So a race's result counts as missed,
  // and is told again at the next hello, until the client has been heard from after it was sent.
  // Moves are sent without waiting, so they may have crossed it, and are no such sign.
  void tell(Session& session, const records::RaceRecord& race);
  void heard_from(Session& session);
  void parting(Session& session);

  std::uint64_t games_total() const { return games_total_; }

 private:
  void report(Result<ledger::Entered> entered, std::optional<Resigner> resigner,
              const RaceStored& stored);
  proto::GameOver game_over_of(const records::GameRecord& game, std::string_view name) const;

  Context& context_;
  Scoreboard& scoreboard_;
  std::uint64_t games_total_ = 0;
};

}  // namespace tilerace::arena
