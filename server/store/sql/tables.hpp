// Which column holds which field. A new stored field goes in its record, here, and in a migration.
#pragma once

#include "proto/names.hpp"
#include "server/records/look_alikes.hpp"
#include "server/records/store.hpp"
#include "server/store/sql/table.hpp"

namespace tilerace::store::tables {

inline constexpr ColumnOptions key{.key = true};
inline constexpr ColumnOptions read_only{.written = ColumnOptions::Written::never};
inline constexpr ColumnOptions insert_only{.written = ColumnOptions::Written::on_insert};

inline const auto accounts = table<records::Account>("accounts", [](auto& column, auto& account) {
  column("id", account.id, read_only);
  column("name", account.name);
  column("folded", Derived{[&] { return proto::fold_name(account.name); }});
  column("skeleton", Derived{[&] { return records::skeleton_of(account.name); }});
  column("is_ascii", Derived{[&] { return records::is_ascii(account.name); }});
  column("bot", account.bot);
  column("banned", account.banned);
  column("password_hash", account.password_hash);
  column("created_at", account.created_at);
  column("moderator", account.moderator, read_only);
});

inline const auto games = table<records::GameRecord>("games", [](auto& column, auto& record) {
  column("id", record.id, key);
  // SQLite rewrites the indexes of every column that is set, changed or not.
  column("player", record.player, insert_only);
  column("race", record.race, insert_only);
  column("day", record.day, insert_only);
  column("rules", record.game.rules);
  column("size", SizeOf{record.game.board});
  column("seed", record.game.seed);
  column("board", Packed{record.game.board});
  column("score", record.game.score);
  column("moves", record.game.moves);
  column("seq", record.seq);
  column("splits", Packed{record.splits});
  column("time_ms", record.time);
  column("scored_ms", record.scored);
  column("started_at", record.started_at);
  column("at", record.at);
  column("reason", record.reason);
  column("bot", record.bot);
  column("counts", record.counts);
  column("won_race", record.won_race);
  column("sealed", record.sealed,
         {.read_as =
              "sealed AND NOT EXISTS (SELECT 1 FROM days WHERE days.day = games.day AND closed)"});
  column("struck", record.struck);
  column("tournament", record.tournament, insert_only);
  column("number", Computed{"(SELECT coalesce(max(number), 0) + 1 FROM games WHERE player = $2)"});
});

inline const auto journal = table<records::JournalEntry>("journal", [](auto& column, auto& entry) {
  column("number", entry.number, key);
  column("at", entry.at);
  column("changes", Packed{entry});
});

// For any table that holds a race's settings.
void settings_columns(auto& column, auto& settings) {
  column("mode", settings.mode);
  column("seats", settings.seats);
  column("target", settings.target);
  column("seconds", settings.seconds);
  column("rules", settings.variant.rules);
  column("size", settings.variant.size);
  column("tiles", settings.tiles);
  column("is_public", settings.is_public);
  column("bells", settings.bells);
}

inline const auto races = table<records::RaceRecord>("races", [](auto& column, auto& race) {
  column("id", race.id, key);
  column("origin", race.origin);
  column("code", race.code);
  column("round", race.round);
  settings_columns(column, race.settings);
  column("pool", race.pool);
  column("no_show", race.no_show);
  column("host", race.host);
  column("dealt", race.dealt);
  column("clock_ms", race.clock);
  column("ended_at", race.ended_at);
  column("is_void", race.is_void);
  column("match_number", race.match);
});

// An entrant, with the fields of its race that the indexes need.
struct EntrantRow : records::Entrant {
  records::RaceId race{};
  std::optional<proto::Pool> pool;
  std::optional<proto::UnixTime> ended_at;
};

inline const std::string entrant_name =
    "CASE WHEN entrants.player IS NULL THEN entrants.name ELSE coalesce(accounts.name, '" +
    std::string{records::deleted_name} + "') END";

// To be selected with a LEFT JOIN to `accounts`.
inline const auto entrants = table<EntrantRow>("entrants", [](auto& column, auto& entrant) {
  column("race", entrant.race, key);
  column("seat", entrant.seat, key);
  column("player", entrant.player, {.read_as = "accounts.id"});
  column("name", entrant.name, {.read_as = entrant_name});
  column("bot", entrant.bot);
  column("strength", entrant.strength);
  column("game", entrant.game);
  column("seed", entrant.seed);
  column("wins", entrant.wins);
  column("has_left", entrant.left);
  column("score", entrant.score);
  column("reason", entrant.reason);
  column("time_ms", entrant.time);
  column("place", entrant.place);
  column("summary", entrant.summary);
  column("rating", entrant.rating);
  column("rating_change", entrant.rating_change);
  column("entry", entrant.entry);
  column("pool", entrant.pool);
  column("ended_at", entrant.ended_at);
  column("told", Derived{[] { return false; }}, insert_only);
});

inline const auto rooms = table<records::RoomRecord>("rooms", [](auto& column, auto& room) {
  column("code", room.code, key);
  column("origin", room.origin);
  settings_columns(column, room.settings);
  column("pool", room.pool);
  column("round", room.round);
  column("host", room.host);
  column("race", room.race);
  column("invited", room.invited);
});

struct MemberRow : records::RoomMember {
  std::string room;
};

// To be selected with a LEFT JOIN to `accounts`.
inline const auto room_members = table<MemberRow>("room_members", [](auto& column, auto& member) {
  column("room", member.room, key);
  column("seat", member.seat, key);
  column("player", member.player);
  column("name", member.name, {.read_as = "coalesce(accounts.name, room_members.name)"});
  column("bot", member.bot);
  column("strength", member.strength);
  column("rating", member.rating);
  column("wins", member.wins, insert_only);
  column("spectator", member.spectator);
});

struct PreferencesRow : records::Preferences {
  PlayerId player{};
};

inline const auto preferences = table<PreferencesRow>("preferences", [](auto& column, auto& row) {
  column("player", row.player, key);
  column("challenges", row.challenges);
  column("watchable", row.watchable);
});

struct RatingRow : records::RatingRecord {
  PlayerId player{};
  proto::Pool pool{};
};

inline const auto ratings = table<RatingRow>("ratings", [](auto& column, auto& record) {
  column("player", record.player, key);
  column("pool", record.pool, key);
  column("value", record.rating.value);
  column("deviation", record.rating.deviation);
  column("volatility", record.rating.volatility);
  column("games", record.games);
  column("game", record.game);
  column("at", record.at);
});

// To be selected with a join to `accounts`.
inline const auto bests = table<ranking::Best>("bests", [](auto& column, auto& best) {
  column("period", best.key.period, key);
  column("start", best.key.start, key);
  column("board", best.key.board, key);
  column("bots", best.key.bots, key);
  column("player", best.row.player, key);
  column("name", best.row.name,
         {.written = ColumnOptions::Written::never, .read_as = "accounts.name"});
  column("value", best.row.value);
  column("game", best.row.game);
  column("at", best.row.at);
});

inline const auto tasks = table<records::Task>("tasks", [](auto& column, auto& task) {
  column("id", task.id, read_only);
  column("kind", task.kind);
  column("player", task.player);
  column("through", task.through);
  column("done", task.done);
});

}  // namespace tilerace::store::tables
