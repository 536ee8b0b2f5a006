#include "server/arena/results.hpp"

#include <algorithm>

namespace tilerace::arena {
namespace {

// The transport closes a silent connection sooner than this, so one that lasts was alive.
constexpr std::chrono::seconds surely_delivered{60};

}  // namespace

proto::RaceOver race_over_of(const records::RaceRecord& race) {
  proto::RaceOver over{
      .code = race.code, .round = race.round, .mode = race.settings.mode, .is_void = race.is_void};
  for (const records::Entrant& entrant : race.entrants) {
    over.standings.push_back({.place = entrant.place,
                              .seat = entrant.seat,
                              .name = entrant.name,
                              .bot = entrant.bot,
                              .score = entrant.score,
                              .reason = entrant.reason.value_or(proto::Reason::decided),
                              .game = spell(entrant.game),
                              .seed = entrant.seed,
                              .time = entrant.time,
                              .summary = entrant.summary,
                              .rating = entrant.rating_change ? entrant.rating : std::nullopt,
                              .rating_change = entrant.rating_change});
  }
  std::ranges::stable_sort(over.standings, {}, &proto::Standing::place);
  return over;
}

void Results::record_game(GameSave save, std::optional<Resigner> resigner) {
  context_.jobs.store(
      JobKind::insist,
      [save = std::move(save)](Store& store) -> Result<ledger::Entered> {
        ledger::Entered entered;
        ledger::end_game(store, save, entered);
        return entered;
      },
      [this, resigner](Result<ledger::Entered> entered) {
        report(std::move(entered), resigner, {});
      });
}

void Results::record_race(records::RaceRecord race, std::vector<GameSave> ended,
                          std::optional<Resigner> resigner, RaceStored stored) {
  context_.jobs.store(
      JobKind::insist,
      [race = std::move(race), ended = std::move(ended)](Store& store) -> Result<ledger::Entered> {
        return ledger::save_race(store, race, ended);
      },
      [this, resigner, stored = std::move(stored)](Result<ledger::Entered> entered) {
        report(std::move(entered), resigner, stored);
      });
}

void Results::report(Result<ledger::Entered> entered, std::optional<Resigner> resigner,
                     const RaceStored& stored) {
  if (!entered) {
    if (resigner) context_.sessions.reply(resigner->client, entered.error());
    if (stored) stored(std::nullopt);
    return;
  }
  announce(*entered, resigner);
  const auto& race = entered->race;
  if (!race) return;
  stored(race);
  for (const records::Entrant& entrant : race->entrants) {
    Session* session = entrant.player ? context_.sessions.find(*entrant.player) : nullptr;
    if (session != nullptr) tell(*session, *race);
  }
}

void Results::announce(ledger::Entered& entered, std::optional<Resigner> resigner) {
  scoreboard_.put(std::move(entered.bests));
  for (const records::GameRecord& game : entered.ended) {
    ++games_total_;
    const Session* session = game.player ? context_.sessions.find(*game.player) : nullptr;
    if (session == nullptr || !session->player) continue;
    proto::GameOver over = game_over_of(game, session->player->name);
    if (resigner && resigner->game == game.id && resigner->client == session->client) {
      context_.sessions.reply(session->client, std::move(over));
    } else {
      context_.sessions.push(session->client, std::move(over));
    }
  }
}

proto::GameOver Results::game_over_of(const records::GameRecord& game,
                                      std::string_view name) const {
  proto::GameOver over{.game = spell(game.id),
                       .reason = game.reason.value_or(proto::Reason::decided),
                       .score = game.game.score,
                       .moves = game.game.moves,
                       .time = game.time,
                       .seed = game.sealed ? std::nullopt : std::optional{game.game.seed},
                       .leaderboard = ledger::score_board_of(game)};
  if (!over.leaderboard) return over;
  const auto& table = scoreboard_.rankings().table({.board = *over.leaderboard, .bots = game.bot});
  if (const ranking::Row* best = table.find(name)) {
    over.rank = table.rank_of(best->value);
    over.personal_best = best->game == game.id;
  }
  return over;
}

void Results::tell(Session& session, const records::RaceRecord& race) {
  if (!session.player || std::ranges::count(session.unconfirmed, race.id) > 0) return;
  proto::RaceOver over = race_over_of(race);
  for (const records::Entrant& entrant : race.entrants) {
    if (entrant.player == session.player->id) over.you = entrant.seat;
  }
  context_.sessions.push(session.client, std::move(over));
  session.unconfirmed.push_back(race.id);
  session.unconfirmed_since = context_.timers.now();
}

void Results::heard_from(Session& session) {
  if (session.unconfirmed.empty() || !session.player) return;
  context_.jobs.write(
      JobKind::attempt,
      [player = session.player->id, races = std::exchange(session.unconfirmed, {})](Store& store) {
        for (const records::RaceId race : races) store.mark_told(player, race);
      });
}

void Results::parting(Session& session) {
  if (context_.timers.now() - session.unconfirmed_since > surely_delivered) heard_from(session);
  session.unconfirmed.clear();
}

}  // namespace tilerace::arena
