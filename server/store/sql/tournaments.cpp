// Tournaments, their entrants and decisions, and the races and games that carry their codes.
#include <fmt/format.h>

#include "server/store/sql/sql_store.hpp"
#include "server/store/sql/tables.hpp"

namespace tilerace::store {

using records::TournamentEntrant;
using records::TournamentRace;
using records::TournamentRecord;

namespace tables {
namespace {

const std::string account_name =
    fmt::format("coalesce(accounts.name, '{}')", records::deleted_name);
const std::string bot_or_account_name = "coalesce(bot_name, " + account_name + ")";

void tournament_settings_columns(auto& column, auto& settings) {
  column("format", settings.format, insert_only);
  column("title", settings.title, insert_only);
  column("mode", settings.mode, insert_only);
  column("target", settings.target, insert_only);
  column("seconds", settings.seconds, insert_only);
  column("rules", settings.variant.rules, insert_only);
  column("size", settings.variant.size, insert_only);
  column("bells", settings.bells, insert_only);
  column("tiles", settings.tiles, insert_only);
  column("rated", settings.rated, insert_only);
  column("is_public", settings.is_public, insert_only);
  column("series", settings.series, insert_only);
  const auto folded = [&] { return proto::fold_name(settings.series.value_or("")); };
  column("series_folded", Derived{folded}, insert_only);
  column("starts_at", settings.starts_at, insert_only);
  column("break_seconds", settings.break_time, insert_only);
  column("rounds", settings.rounds, insert_only);
  column("first_to", settings.first_to, insert_only);
  column("duration_seconds", settings.duration, insert_only);
  column("best", settings.best, insert_only);
  column("attempts", settings.attempts, insert_only);
}

// To be selected with a LEFT JOIN to `accounts`.
const auto tournaments = table<TournamentRecord>("tournaments", [](auto& column, auto& record) {
  using enum ColumnOptions::Written;
  column("code", record.code, key);
  column("organiser", record.organiser, {.written = on_insert, .read_as = "accounts.id"});
  column("organiser_name", record.organiser_name, {.written = never, .read_as = account_name});
  tournament_settings_columns(column, record.settings);
  column("state", record.state);
  column("round", record.round);
  column("entrants", record.entrants);
  column("created_at", record.created_at, insert_only);
  column("started_at", record.started_at);
  column("paused_at", record.paused_at);
  column("ends_at", record.ends_at);
  column("ended_at", record.ended_at);
  column("why_cancelled", record.why_cancelled);
});

struct TournamentEntrantRow : TournamentEntrant {
  std::string tournament;
  std::optional<std::string> bot_name;  // a player's name is kept only in their account
};

// To be selected with a LEFT JOIN to `accounts`.
const auto tournament_entrants = table<TournamentEntrantRow>("tournament_entrants", [](auto& column,
                                                                                       auto& row) {
  using enum ColumnOptions::Written;
  column("tournament", row.tournament, key);
  column("number", row.number, key);
  column("player", row.player, {.written = on_insert, .read_as = "accounts.id"});
  column("bot_name", row.bot_name, insert_only);
  column("name", row.name, {.written = never, .read_as = bot_or_account_name});
  column("banned", row.banned, {.written = never, .read_as = "coalesce(accounts.banned, FALSE)"});
  column("bot", row.bot, {.read_as = "coalesce(accounts.bot, tournament_entrants.bot)"});
  column("strength", row.strength, insert_only);
  column("rating", row.rating, insert_only);
  column("status", row.status);
  column("seed", row.seed);
  column("place", row.place);
  column("points", row.totals.points);
  column("games", row.totals.games);
  column("wins", row.totals.wins);
  column("score", row.totals.score);
  column("best_game", row.totals.best_game);
});

}  // namespace
}  // namespace tables

namespace {

constexpr std::string_view has_not_ended = "state IN ('open', 'running', 'paused')";

std::string tournaments_where(std::string_view rest) {
  return tables::tournaments.select(
      fmt::format("LEFT JOIN accounts ON accounts.id = organiser WHERE {}", rest));
}

std::string tournament_entrants_where(std::string_view rest) {
  return tables::tournament_entrants.select(
      fmt::format("LEFT JOIN accounts ON accounts.id = player WHERE {}", rest));
}

}  // namespace

bool SqlStore::add_tournament(const TournamentRecord& tournament) {
  bool added = false;
  connection().run(tables::tournaments.insert("ON CONFLICT DO NOTHING RETURNING code"),
                   tables::tournaments.values_of(tournament).values(),
                   [&added](const Row& /*row*/) { added = true; });
  return added;
}

void SqlStore::update_tournament(const TournamentRecord& tournament) {
  tables::tournaments.save(connection(), tournament);
}

void SqlStore::save_tournament_entrant(std::string_view code, const TournamentEntrant& entrant) {
  const auto bot_name = entrant.strength ? std::optional{entrant.name} : std::nullopt;
  tables::tournament_entrants.save(connection(), {entrant, std::string{code}, bot_name});
}

void SqlStore::add_match_decision(std::string_view code, const records::MatchDecision& decision) {
  query(R"(
      INSERT INTO match_decisions (tournament, match_number, winner, by_organiser)
      VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING)",
        code, decision.match, decision.winner, decision.by_organiser)
      .run();
}

std::optional<TournamentRecord> SqlStore::tournament(std::string_view code) {
  return query(tournaments_where("code = $1"), code).one(tables::tournaments);
}

std::vector<TournamentRecord> SqlStore::live_tournaments(std::string_view condition) {
  return query(tournaments_where(fmt::format("{} AND {} ORDER BY tournaments.created_at",
                                             has_not_ended, condition)))
      .all_familiar(tables::tournaments);
}

std::vector<TournamentEntrant> SqlStore::tournament_entrants(std::string_view code) {
  const auto rows = query(tournament_entrants_where("tournament = $1 ORDER BY number"), code)
                        .all(tables::tournament_entrants);
  return {rows.begin(), rows.end()};
}

std::optional<TournamentEntrant> SqlStore::tournament_entrant(std::string_view code,
                                                              PlayerId player) {
  return query(tournament_entrants_where("tournament = $1 AND player = $2"), code, player)
      .one(tables::tournament_entrants);
}

std::vector<records::MatchDecision> SqlStore::match_decisions(std::string_view code) {
  return query(
             "SELECT match_number, winner, by_organiser FROM match_decisions WHERE tournament = $1",
             code)
      .all([](const Row& row) {
        records::MatchDecision decision;
        read_into(row, decision.match, decision.winner, decision.by_organiser);
        return decision;
      });
}

std::vector<TournamentRace> SqlStore::tournament_races(std::string_view code) {
  std::vector<TournamentRace> found;
  query(R"(
      SELECT id, round, match_number, races.ended_at, dealt, is_void, entry, place, score, reason
      FROM races JOIN entrants ON entrants.race = races.id
      WHERE origin = 'tournament' AND code = $1 ORDER BY match_number, races.ended_at, id, seat)",
        code)
      .each([&found](const Row& row) {
        TournamentRace head;
        TournamentRace::Racer racer;
        read_into(row, head.id, head.round, head.match, head.ended_at, head.dealt, head.is_void,
                  racer.entry, racer.place, racer.score, racer.reason);
        if (found.empty() || found.back().id != head.id) found.push_back(std::move(head));
        found.back().racers.push_back(racer);
      });
  return found;
}

std::vector<RaceId> SqlStore::finished_tournament_races(std::string_view code,
                                                        std::optional<int> match, Slice slice) {
  return query(R"(
      SELECT id FROM races
      WHERE origin = 'tournament' AND code = $1 AND ended_at IS NOT NULL
        AND match_number BETWEEN $2 AND $3
      ORDER BY ended_at DESC, id DESC LIMIT $4 OFFSET $5)",
               code, match.value_or(0), match.value_or(INT32_MAX), clamped(slice.limit),
               clamped(slice.offset))
      .all(first_column<RaceId>);
}

records::MarathonGames SqlStore::marathon_games(std::string_view code, PlayerId player, bool bot,
                                                int best) {
  records::MarathonGames games;
  query(
      "SELECT count(*), count(*) - count(reason) FROM games WHERE tournament = $1 AND player = $2",
      code, player)
      .each([&games](const Row& row) { read_into(row, games.attempts, games.unfinished); });
  games.best = query(R"(
      SELECT id, score, started_at + scored_ms FROM games
      WHERE tournament = $1 AND player = $2 AND reason IS NOT NULL AND counts AND bot IN (FALSE, $3)
      ORDER BY score DESC, started_at LIMIT $4)",
                     code, player, bot, best)
                   .all([](const Row& row) {
                     records::MarathonGames::Counted counted;
                     read_into(row, counted.game, counted.score, counted.scored_at);
                     return counted;
                   });
  return games;
}

std::vector<GameRecord> SqlStore::unfinished_marathon_games(std::string_view code, int limit) {
  return query(
             tables::games.select("WHERE tournament = $1 AND reason IS NULL ORDER BY id LIMIT $2"),
             code, limit)
      .all(tables::games);
}

std::vector<TournamentRecord> SqlStore::public_tournaments(bool over, Slice slice) {
  return query(tournaments_where(fmt::format(
                   "{} AND is_public = $1 AND NOT accounts.banned ORDER BY {} "
                   "LIMIT $2 OFFSET $3",
                   over ? "state = 'over'" : has_not_ended,
                   over ? "ended_at DESC" : "entrants DESC, tournaments.created_at DESC, code")),
               true, clamped(slice.limit), clamped(slice.offset))
      .all(tables::tournaments);
}

std::vector<std::string> SqlStore::tournament_codes_of(PlayerId player) {
  return query(R"(
      SELECT code FROM tournaments WHERE code IN (
        SELECT tournament FROM tournament_entrants WHERE player = $1
        UNION SELECT code FROM tournaments WHERE organiser = $1)
      ORDER BY ended_at IS NOT NULL, created_at DESC, code)",
               player)
      .all(first_column<std::string>);
}

std::vector<TournamentRecord> SqlStore::tournaments_played(PlayerId player, int limit) {
  return query(tournaments_where(R"(
      code IN (SELECT tournament FROM tournament_entrants WHERE player = $1 AND place IS NOT NULL)
      AND ended_at IS NOT NULL AND why_cancelled IS NULL ORDER BY ended_at DESC LIMIT $2)"),
               player, limit)
      .all(tables::tournaments);
}

std::vector<TournamentRecord> SqlStore::tournaments_in_series(PlayerId organiser,
                                                              std::string_view series, int limit) {
  return query(tournaments_where(R"(
      organiser = $1 AND series_folded = $2 AND series IS NOT NULL AND why_cancelled IS NULL
      ORDER BY tournaments.created_at DESC LIMIT $3)"),
               organiser, proto::fold_name(series), limit)
      .all(tables::tournaments);
}

records::FinalPlaces SqlStore::final_places(std::string_view code,
                                            std::optional<int> stored_place) {
  constexpr std::string_view shown = "tournament = $1 AND accounts.banned IS NOT TRUE";
  const auto first_two = query(tournament_entrants_where(fmt::format(
                                   "{} AND place IS NOT NULL ORDER BY place LIMIT 2", shown)),
                               code)
                             .all(tables::tournament_entrants);
  records::FinalPlaces places;
  for (const TournamentEntrant& entrant : first_two) {
    if (entrant.place == first_two.front().place) places.winners.push_back(entrant.name);
  }
  if (!stored_place) return places;
  places.place =
      query(fmt::format("SELECT count(*) + 1 FROM tournament_entrants LEFT JOIN accounts "
                        "ON accounts.id = player WHERE {} AND place < $2",
                        shown),
            code, *stored_place)
          .one(first_column<int>);
  return places;
}

int SqlStore::count_tournaments_organised(PlayerId player) {
  return query("SELECT count(*) FROM tournaments WHERE organiser = $1 AND ended_at IS NULL", player)
      .one(first_column<int>)
      .value_or(0);
}

int SqlStore::count_tournaments_entered(PlayerId player) {
  return query(R"(
      SELECT count(*) FROM tournament_entrants JOIN tournaments ON code = tournament
      WHERE player = $1 AND status IN ('entered', 'sitting_out') AND ended_at IS NULL)",
               player)
      .one(first_column<int>)
      .value_or(0);
}

// The rows stay, since the other players' results depend on them.
bool SqlStore::purge_tournaments(PlayerId player, int limit) {
  const auto uses_up_limit = [&](std::string_view sql) {
    return std::ssize(query(sql, player, limit).all(first_column<int>)) == limit;
  };
  return uses_up_limit(R"(
      UPDATE tournament_entrants SET player = NULL, best_game = NULL
      WHERE (tournament, number) IN (
        SELECT tournament, number FROM tournament_entrants WHERE player = $1 LIMIT $2)
      RETURNING number)") ||
         uses_up_limit(R"(
      UPDATE tournaments SET organiser = NULL
      WHERE code IN (SELECT code FROM tournaments WHERE organiser = $1 LIMIT $2) RETURNING round)");
}

}  // namespace tilerace::store
