#include "server/arena/ledger.hpp"

#include <algorithm>
#include <array>

#include "server/arena/standings.hpp"

namespace tilerace::arena::ledger {
namespace {

using ranking::BoardKind;
using records::Account;
using records::Entrant;
using records::GameRecord;
using records::RaceRecord;
using records::Store;

// Puts one finished game on one player's rows.
class Tally {
 public:
  Tally(Store& store, const Account& account, const GameRecord& game, Bests& changed)
      : store_(store), account_(account), game_(game), changed_(changed) {}

  void count_score_and_times() {
    const auto board = score_board_of(game_);
    if (!board) return;
    if (game_.day) return offer(BoardKind::daily, *board, game_.game.score);

    offer(BoardKind::score, *board, game_.game.score);
    Tile tile = proto::Split::first_tile;
    for (const Millis time : game_.splits) {
      offer(BoardKind::time, ranking::time_board(game_.game.variant(), tile), time.count());
      tile = tile.doubled();
    }
  }

  void count_win() {
    if (!game_.won_race) return;
    for (const proto::Period period : proto::periods) {
      ranking::Best best = candidate(std::string{ranking::wins_board}, period, 1);
      if (const auto old = store_.best(best.key, account_.id)) {
        if (std::tie(old->at, old->game) > std::tie(game_.at, game_.id)) best.row = *old;
        best.row.value = old->value + 1;
      }
      keep(std::move(best));
    }
  }

 private:
  ranking::Best candidate(std::string board, proto::Period period, std::uint64_t value) const {
    return {{std::move(board), period, ranking::period_start(period, game_.at), game_.bot},
            {account_.id, account_.name, value, game_.id, game_.at}};
  }

  void offer(BoardKind kind, const std::string& board, std::uint64_t value) {
    for (const proto::Period period : proto::periods) {
      if (period != proto::Period::all && !has_periods(kind)) continue;
      ranking::Best best = candidate(board, period, value);
      const auto old = store_.best(best.key, account_.id);
      const bool improves =
          !old || (value == old->value ? game_.at < old->at
                                       : (value < old->value) == lower_is_better(kind));
      if (improves) keep(std::move(best));
    }
  }

  void keep(ranking::Best best) {
    store_.save_best(best);
    changed_.push_back(std::move(best));
  }

  Store& store_;
  const Account& account_;
  const GameRecord& game_;
  Bests& changed_;
};

std::optional<Account> owner(Store& store, const std::optional<PlayerId>& player) {
  return player ? store.account(*player) : std::nullopt;
}

// A win needs a rival with an account, and a person's win needs a person.
void settle_win(Store& store, const RaceRecord& race, Bests& changed) {
  const Entrant* winner = sole_winner(race);
  if (winner == nullptr) return;
  const auto account = owner(store, winner->player);
  const bool had_rival = std::ranges::any_of(race.entrants, [&](const Entrant& other) {
    return &other != winner && other.player && (winner->bot || !other.bot);
  });
  auto game = store.game(winner->game);
  if (!account || !had_rival || !game) return;

  game->won_race = true;
  store.save_game(*game);
  Tally{store, *account, *game, changed}.count_win();
}

// An inhuman pace can lose a rated race but cannot win one.
bool won_at_inhuman_pace(Store& store, const RaceRecord& race) {
  return std::ranges::any_of(race.entrants, [&](const Entrant& entrant) {
    const auto game = store.game(entrant.game);
    return entrant.place == 1 && !entrant.bot && game && game->bot;
  });
}

void settle_ratings(Store& store, RaceRecord& race, Bests& changed) {
  if (!race.pool || race.is_void || won_at_inhuman_pace(store, race)) return;

  std::vector<std::pair<Account, records::RatingRecord>> before;
  for (const Entrant& entrant : race.entrants) {
    const auto account = owner(store, entrant.player);
    if (!account) return;
    before.emplace_back(*account,
                        store.rating(account->id, *race.pool).value_or(records::RatingRecord{}));
  }

  // A rated race has two racers, and is a rating period of its own.
  for (const std::size_t side : {0, 1}) {
    Entrant& entrant = race.entrants.at(side);
    const auto& [account, old] = before.at(side);
    const int places_ahead = race.entrants.at(1 - side).place - entrant.place;
    const std::array encounter{
        ranking::Encounter{before.at(1 - side).second.rating, 0.5 + (places_ahead / 2.0)}};
    const records::RatingRecord now{rate(old.rating, encounter), old.games + 1, entrant.game,
                                    race.ended_at.value_or(old.at)};
    store.save_rating(account.id, *race.pool, now);
    entrant.rating = now.rating.rounded();
    entrant.rating_change = now.rating.rounded() - old.rating.rounded();

    // Once listed, a player stays listed.
    ranking::Best best{
        {.board = ranking::rating_board(*race.pool), .bots = account.bot},
        {account.id, account.name, static_cast<std::uint64_t>(std::max(now.rating.rounded(), 0)),
         now.game, now.at}};
    if (now.rating.provisional() && !store.best(best.key, account.id)) continue;
    store.save_best(best);
    changed.push_back(std::move(best));
  }
}

void unseal_games(Store& store, const RaceRecord& race, Entered& entered) {
  if (race.settings.tiles != proto::Tiles::same) return;
  for (const Entrant& entrant : race.entrants) {
    if (auto game = store.game(entrant.game)) {
      game->sealed = false;
      store.save_game(*game);
    }
  }
  for (GameRecord& game : entered.ended) game.sealed = false;
}

}  // namespace

std::optional<std::string> score_board_of(const GameRecord& game) {
  if (!game.counts || !game.player) return std::nullopt;
  return game.day ? ranking::daily_board(*game.day) : ranking::score_board(game.game.variant());
}

void save_game(Store& store, const GameSave& save) {
  store.save_game(save.record);
  if (!save.moves.bytes.empty()) store.add_moves(save.record.id, save.moves);
}

void end_game(Store& store, const GameSave& save, Entered& entered) {
  save_game(store, save);
  if (const auto account = owner(store, save.record.player)) {
    Tally{store, *account, save.record, entered.bests}.count_score_and_times();
  }
  entered.ended.push_back(save.record);
}

void end_stored_game(Store& store, GameRecord game, proto::Reason reason, proto::UnixTime now,
                     Entered& entered) {
  const Millis clock = now - game.started_at;
  LiveGame live{std::move(game)};
  live.end(reason, clock);
  end_game(store, live.take_save(now), entered);
}

Entered save_race(Store& store, RaceRecord race, const std::vector<GameSave>& ended) {
  Entered entered;
  for (GameSave save : ended) {
    if (!race.dealt) {
      save.record.counts = false;
      save.record.started_at = save.record.at;  // in place of the end of its countdown
    }
    end_game(store, save, entered);
  }
  if (race.ended_at) {
    unseal_games(store, race, entered);
    settle_win(store, race, entered.bests);
    settle_ratings(store, race, entered.bests);
  }
  store.save_race(race);
  // Read back, it has the present name even of a racer who was renamed after leaving.
  if (race.ended_at) entered.race = store.race(race.id);
  return entered;
}

Entered close_days(Store& store, proto::Day through, proto::UnixTime now,
                   const std::vector<GameId>& in_play) {
  Entered entered;
  for (const GameId id : in_play) {
    if (auto game = store.game(id); game && game->reason == proto::Reason::time)
      entered.ended.push_back(std::move(*game));
  }
  for (GameRecord& game : store.unfinished_daily_games(through)) {
    game.sealed = false;
    end_stored_game(store, std::move(game), proto::Reason::time, now, entered);
  }
  store.close_days(through);
  return entered;
}

Bests recount(Store& store, const Account& account) {
  for (const ranking::Best& best : store.bests_of(account.id)) {
    if (ranking::kind_of(best.key.board) != BoardKind::rating)
      store.drop_best(best.key, account.id);
  }
  constexpr std::uint64_t games_at_a_time = 1000;
  for (std::uint64_t offset = 0; offset < store.count_games(account.id);
       offset += games_at_a_time) {
    Bests changed;
    for (const GameRecord& game : store.games_of(account.id, {offset, games_at_a_time})) {
      if (!game.reason) continue;
      Tally tally{store, account, game, changed};
      tally.count_score_and_times();
      tally.count_win();
    }
  }
  return store.bests_of(account.id);
}

}  // namespace tilerace::arena::ledger
