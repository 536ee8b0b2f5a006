// Races, their entrants, and ratings.
#include <algorithm>

#include "server/store/sql_store.hpp"

namespace tilerace::store {
namespace {

using records::Entrant;

RaceRecord read_race(const Row& row) {
  RaceRecord race;
  proto::RaceSettings& settings = race.settings;
  read_into(row, race.id, race.code, race.round, settings.mode, settings.seats, settings.target,
            settings.seconds, settings.variant.rules, settings.variant.size, settings.tiles,
            settings.is_public, race.pool, race.host, race.dealt, race.clock, race.ended_at,
            race.is_void);
  return race;
}

Entrant read_entrant(const Row& row) {
  Entrant entrant;
  read_into(row, entrant.seat, entrant.player, entrant.name, entrant.bot, entrant.strength,
            entrant.game, entrant.seed, entrant.wins, entrant.left, entrant.score, entrant.reason,
            entrant.time, entrant.place, entrant.summary, entrant.rating, entrant.rating_change);
  return entrant;
}

RatingRecord read_rating(const Row& row) {
  RatingRecord record;
  read_into(row, record.rating.value, record.rating.deviation, record.rating.volatility,
            record.games, record.game, record.at);
  return record;
}

proto::RatingPoint read_rating_point(const Row& row) {
  proto::RatingPoint point;
  read_into(row, point.at, point.rating);
  return point;
}

}  // namespace

void SqlStore::save_race(const RaceRecord& race) {
  const proto::RaceSettings& settings = race.settings;
  query(R"(
      INSERT INTO races (id, code, round, mode, seats, target, seconds, rules, size, tiles,
                         is_public, pool, host, dealt, clock_ms, ended_at, is_void)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
      ON CONFLICT (id) DO UPDATE
      SET code = $2, round = $3, mode = $4, seats = $5, target = $6, seconds = $7, rules = $8,
          size = $9, tiles = $10, is_public = $11, pool = $12, host = $13, dealt = $14,
          clock_ms = $15, ended_at = $16, is_void = $17)",
        race.id, race.code, race.round, settings.mode, settings.seats, settings.target,
        settings.seconds, settings.variant.rules, spell(settings.variant.size), settings.tiles,
        settings.is_public, race.pool, race.host, race.dealt, race.clock, race.ended_at,
        race.is_void)
      .run();

  // Entrants are updated in place, so that `told` outlives a second save.
  const auto seats =
      query("SELECT seat FROM entrants WHERE race = $1", race.id).all(first_column<proto::Seat>);
  for (const proto::Seat seat : seats) {
    if (std::ranges::find(race.entrants, seat, &Entrant::seat) == race.entrants.end()) {
      query("DELETE FROM entrants WHERE race = $1 AND seat = $2", race.id, seat).run();
    }
  }
  for (const Entrant& entrant : race.entrants) save_entrant(race, entrant);
}

void SqlStore::save_entrant(const RaceRecord& race, const Entrant& entrant) {
  query(R"(
      INSERT INTO entrants (race, seat, player, name, bot, strength, game, seed, wins, has_left,
                            score, reason, time_ms, place, summary, rating, rating_change, pool,
                            ended_at, told)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19,
              FALSE)
      ON CONFLICT (race, seat) DO UPDATE
      SET player = $3, name = $4, bot = $5, strength = $6, game = $7, seed = $8, wins = $9,
          has_left = $10, score = $11, reason = $12, time_ms = $13, place = $14, summary = $15,
          rating = $16, rating_change = $17, pool = $18, ended_at = $19)",
        race.id, entrant.seat, entrant.player, entrant.name, entrant.bot, entrant.strength,
        entrant.game, entrant.seed, entrant.wins, entrant.left, entrant.score, entrant.reason,
        entrant.time, entrant.place, entrant.summary, entrant.rating, entrant.rating_change,
        race.pool, race.ended_at)
      .run();
}

std::optional<RaceRecord> SqlStore::race(RaceId race) {
  auto record = query(R"(
      SELECT id, code, round, mode, seats, target, seconds, rules, size, tiles, is_public, pool,
             host, dealt, clock_ms, ended_at, is_void
      FROM races WHERE id = $1)",
                      race)
                    .one(read_race);
  if (!record) return std::nullopt;
  record->entrants = query(R"(
      SELECT seat, player, coalesce(accounts.name, entrants.name), entrants.bot, strength, game,
             seed, wins, has_left, score, reason, time_ms, place, summary, rating, rating_change
      FROM entrants LEFT JOIN accounts ON accounts.id = player
      WHERE race = $1 ORDER BY seat)",
                           race)
                         .all(read_entrant);
  return record;
}

std::vector<RaceRecord> SqlStore::races(const std::vector<RaceId>& ids) {
  std::vector<RaceRecord> found;
  found.reserve(ids.size());
  for (const RaceId id : ids) found.push_back(well_formed(race(id), "entrant"));
  return found;
}

std::vector<RaceRecord> SqlStore::unfinished_races() {
  return races(
      query("SELECT id FROM races WHERE ended_at IS NULL ORDER BY id").all(first_column<RaceId>));
}

bool SqlStore::has_unfinished_race(PlayerId player) {
  return query("SELECT 1 FROM entrants WHERE player = $1 AND ended_at IS NULL LIMIT 1", player)
      .any();
}

std::vector<RaceRecord> SqlStore::untold_races(PlayerId player, int limit) {
  auto ids = query(R"(
      SELECT race FROM entrants WHERE player = $1 AND NOT told AND ended_at IS NOT NULL
      ORDER BY ended_at DESC LIMIT $2)",
                   player, limit)
                 .all(first_column<RaceId>);
  std::ranges::reverse(ids);
  return races(ids);
}

void SqlStore::mark_told(PlayerId player, RaceId race) {
  // The plus keeps the planner off the player's index, which holds every race they ever ran.
  query("UPDATE entrants SET told = TRUE WHERE race = $1 AND +player = $2", race, player).run();
}

std::optional<RatingRecord> SqlStore::rating(PlayerId player, proto::Pool pool) {
  return query(R"(
      SELECT value, deviation, volatility, games, game, at FROM ratings
      WHERE player = $1 AND pool = $2)",
               player, pool)
      .one(read_rating);
}

void SqlStore::save_rating(PlayerId player, proto::Pool pool, const RatingRecord& rating) {
  query(R"(
      INSERT INTO ratings (player, pool, value, deviation, volatility, games, game, at)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
      ON CONFLICT (player, pool) DO UPDATE
      SET value = $3, deviation = $4, volatility = $5, games = $6, game = $7, at = $8)",
        player, pool, rating.rating.value, rating.rating.deviation, rating.rating.volatility,
        rating.games, rating.game, rating.at)
      .run();
}

std::vector<proto::RatingPoint> SqlStore::rating_history(PlayerId player, proto::Pool pool,
                                                         int limit) {
  auto history = query(R"(
      SELECT ended_at, rating FROM entrants
      WHERE player = $1 AND pool = $2 AND rating_change IS NOT NULL AND ended_at IS NOT NULL
      ORDER BY ended_at DESC LIMIT $3)",
                       player, pool, limit)
                     .all(read_rating_point);
  std::ranges::reverse(history);
  return history;
}

}  // namespace tilerace::store
