#include "server/store/sql/migrations.hpp"

#include <array>

#include <fmt/format.h>

#include "server/records/look_alikes.hpp"
#include "server/store/sql/history.hpp"
#include "server/store/sql/query.hpp"
#include "server/store/sql/unusable.hpp"

namespace tilerace::store {
namespace {

// A migration that has been released is never changed: a change to the schema is a new one at the
// end. Words in braces come from the driver's Dialect. docs/storage.md explains the tables.
constexpr auto migrations = std::to_array<std::string_view>({
    R"(
CREATE TABLE accounts (
  id            {serial},
  name          TEXT NOT NULL,
  folded        TEXT COLLATE {bytewise} NOT NULL UNIQUE,
  bot           BOOLEAN NOT NULL,
  banned        BOOLEAN NOT NULL,
  password_hash TEXT,
  created_at    BIGINT NOT NULL
);

CREATE TABLE tokens (
  hash   {blob} PRIMARY KEY,
  player BIGINT NOT NULL,
  number BIGINT NOT NULL
) {clustered};
CREATE INDEX tokens_of_player ON tokens (player, number);

CREATE TABLE banned_addresses (address TEXT COLLATE {bytewise} PRIMARY KEY) {clustered};

CREATE TABLE games (
  id         BIGINT NOT NULL PRIMARY KEY,
  player     BIGINT,
  race       BIGINT,
  day        BIGINT,
  rules      TEXT NOT NULL,
  size       TEXT NOT NULL,
  seed       {blob} NOT NULL,
  board      {blob} NOT NULL,
  score      BIGINT NOT NULL,
  moves      BIGINT NOT NULL,
  seq        BIGINT NOT NULL,
  splits     {blob} NOT NULL,
  time_ms    BIGINT NOT NULL,
  scored_ms  BIGINT NOT NULL,
  started_at BIGINT NOT NULL,
  at         BIGINT NOT NULL,
  reason     TEXT,
  bot        BOOLEAN NOT NULL,
  counts     BOOLEAN NOT NULL,
  won_race   BOOLEAN NOT NULL,
  sealed     BOOLEAN NOT NULL
);
CREATE INDEX games_of_player ON games (player, started_at, id) WHERE player IS NOT NULL;
CREATE INDEX unfinished_games ON games (player, at) WHERE reason IS NULL;
CREATE INDEX daily_games ON games (player, day) WHERE day IS NOT NULL;
CREATE INDEX unfinished_daily_games ON games (day, id) WHERE day IS NOT NULL AND reason IS NULL;
CREATE INDEX sealed_daily_games ON games (day) WHERE day IS NOT NULL AND sealed;

CREATE TABLE moves (
  game   BIGINT NOT NULL,
  first  BIGINT NOT NULL,
  packed {blob} NOT NULL,
  PRIMARY KEY (game, first)
);

CREATE TABLE journal (
  number  BIGINT NOT NULL PRIMARY KEY,
  at      BIGINT NOT NULL,
  changes {blob} NOT NULL
);

CREATE TABLE days (
  day    BIGINT PRIMARY KEY,
  seed   {blob} NOT NULL,
  closed BOOLEAN NOT NULL
) {clustered};

CREATE TABLE races (
  id        BIGINT NOT NULL PRIMARY KEY,
  code      TEXT NOT NULL,
  round     BIGINT NOT NULL,
  mode      TEXT NOT NULL,
  seats     BIGINT NOT NULL,
  target    BIGINT,
  seconds   BIGINT,
  rules     TEXT NOT NULL,
  size      TEXT NOT NULL,
  tiles     TEXT NOT NULL,
  is_public BOOLEAN NOT NULL,
  pool      TEXT,
  host      BIGINT,
  dealt     BOOLEAN NOT NULL,
  clock_ms  BIGINT NOT NULL,
  ended_at  BIGINT,
  is_void   BOOLEAN NOT NULL
);
CREATE INDEX unfinished_races ON races (id) WHERE ended_at IS NULL;

CREATE TABLE entrants (
  race          BIGINT NOT NULL,
  seat          BIGINT NOT NULL,
  player        BIGINT,
  name          TEXT NOT NULL,
  bot           BOOLEAN NOT NULL,
  strength      TEXT,
  game          BIGINT NOT NULL,
  seed          {blob} NOT NULL,
  wins          BIGINT NOT NULL,
  has_left      BOOLEAN NOT NULL,
  score         BIGINT NOT NULL,
  reason        TEXT,
  time_ms       BIGINT NOT NULL,
  place         BIGINT NOT NULL,
  summary       TEXT NOT NULL,
  rating        BIGINT,
  rating_change BIGINT,
  pool          TEXT,
  ended_at      BIGINT,
  told          BOOLEAN NOT NULL,
  PRIMARY KEY (race, seat)
);
CREATE INDEX entrants_of_player ON entrants (player, ended_at) WHERE player IS NOT NULL;
CREATE INDEX untold_entrants ON entrants (player, ended_at) WHERE player IS NOT NULL AND NOT told;
CREATE INDEX rated_entrants ON entrants (player, pool, ended_at) WHERE rating_change IS NOT NULL;

CREATE TABLE ratings (
  player     BIGINT NOT NULL,
  pool       TEXT NOT NULL,
  value      DOUBLE PRECISION NOT NULL,
  deviation  DOUBLE PRECISION NOT NULL,
  volatility DOUBLE PRECISION NOT NULL,
  games      BIGINT NOT NULL,
  game       BIGINT NOT NULL,
  at         BIGINT NOT NULL,
  PRIMARY KEY (player, pool)
) {clustered};

CREATE TABLE bests (
  period TEXT NOT NULL,
  start  BIGINT NOT NULL,
  board  TEXT COLLATE {bytewise} NOT NULL,
  bots   BOOLEAN NOT NULL,
  player BIGINT NOT NULL,
  value  BIGINT NOT NULL,
  game   BIGINT NOT NULL,
  at     BIGINT NOT NULL,
  PRIMARY KEY (period, start, board, bots, player)
) {clustered};
CREATE INDEX bests_of_player ON bests (player);
)",
    R"(
ALTER TABLE races ADD COLUMN origin TEXT NOT NULL DEFAULT 'room';
ALTER TABLE races ADD COLUMN no_show TEXT NOT NULL DEFAULT 'forfeit';
UPDATE races SET origin = 'matchmaking', no_show = 'void' WHERE pool IS NOT NULL;

ALTER TABLE accounts ADD COLUMN skeleton TEXT COLLATE {bytewise} NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN is_ascii BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX accounts_alike ON accounts (skeleton, is_ascii);

CREATE TABLE server_keys (
  name TEXT COLLATE {bytewise} PRIMARY KEY,
  seed {blob} NOT NULL
) {clustered};

CREATE TABLE ssh_files (
  id     {blob} PRIMARY KEY,
  sealed {blob} NOT NULL
) {clustered};

DROP INDEX games_of_player;
ALTER TABLE games ADD COLUMN number BIGINT NOT NULL DEFAULT 0;
UPDATE games SET number = numbered.place
FROM (SELECT id AS game, row_number() OVER (PARTITION BY player ORDER BY started_at, id) AS place
      FROM games WHERE player IS NOT NULL) AS numbered
WHERE id = numbered.game;
CREATE INDEX games_of_player ON games (player, number) WHERE player IS NOT NULL;
CREATE INDEX won_games ON games (player, bot, at, id) WHERE won_race;
DROP INDEX sealed_daily_games;

DROP INDEX bests_of_player;
CREATE INDEX bests_of_player ON bests (player, period, start, board);

CREATE TABLE tasks (
  id      {serial},
  kind    TEXT NOT NULL,
  player  BIGINT NOT NULL DEFAULT 0,
  through BIGINT NOT NULL DEFAULT 0,
  done    BIGINT NOT NULL DEFAULT 0
);

ALTER TABLE games ADD COLUMN struck BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET struck = TRUE WHERE NOT counts AND NOT EXISTS
  (SELECT 1 FROM races WHERE races.id = games.race AND (tiles = 'same' OR NOT dealt));
ALTER TABLE days ADD COLUMN announced BOOLEAN NOT NULL DEFAULT FALSE;

CREATE INDEX games_by_end ON games (player,
  (CASE WHEN race IS NOT NULL THEN 'race' WHEN day IS NOT NULL THEN 'daily' ELSE 'solo' END),
  rules, size, at, id) WHERE reason IS NOT NULL;
CREATE INDEX games_by_score ON games (player,
  (CASE WHEN race IS NOT NULL THEN 'race' WHEN day IS NOT NULL THEN 'daily' ELSE 'solo' END),
  rules, size, score, id) WHERE reason IS NOT NULL;

CREATE TABLE game_totals (
  player  BIGINT NOT NULL,
  kind    TEXT NOT NULL,
  rules   TEXT NOT NULL,
  size    TEXT NOT NULL,
  tile    BIGINT NOT NULL,
  games   BIGINT NOT NULL,
  score   BIGINT NOT NULL,
  moves   BIGINT NOT NULL,
  time_ms BIGINT NOT NULL,
  PRIMARY KEY (player, kind, rules, size, tile)
) {clustered};

CREATE TABLE day_totals (
  player BIGINT NOT NULL,
  kind   TEXT NOT NULL,
  rules  TEXT NOT NULL,
  size   TEXT NOT NULL,
  day    BIGINT NOT NULL,
  games  BIGINT NOT NULL,
  score  BIGINT NOT NULL,
  PRIMARY KEY (player, kind, rules, size, day)
) {clustered};
CREATE INDEX day_totals_by_day ON day_totals (day);

CREATE TABLE meetings (
  player   BIGINT NOT NULL,
  opponent BIGINT NOT NULL,
  at       BIGINT NOT NULL,
  game     BIGINT NOT NULL,
  score    BIGINT NOT NULL,
  race     BIGINT NOT NULL,
  place    BIGINT NOT NULL,
  rules    TEXT NOT NULL,
  size     TEXT NOT NULL,
  PRIMARY KEY (player, opponent, at, game)
) {clustered};
CREATE INDEX meetings_by_score ON meetings (player, opponent, score, game);

CREATE TABLE head_to_head (
  player   BIGINT NOT NULL,
  opponent BIGINT NOT NULL,
  wins     BIGINT NOT NULL,
  losses   BIGINT NOT NULL,
  races    BIGINT NOT NULL,
  PRIMARY KEY (player, opponent)
) {clustered};

CREATE TABLE name_suffixes (
  is_whole BOOLEAN NOT NULL,
  suffix   TEXT COLLATE {bytewise} NOT NULL,
  player   BIGINT NOT NULL,
  PRIMARY KEY (is_whole, suffix, player)
) {clustered};

CREATE TABLE former_names (
  folded TEXT COLLATE {bytewise} PRIMARY KEY,
  player BIGINT NOT NULL
) {clustered};
CREATE INDEX former_names_of_player ON former_names (player);

-- Release 1.0 dropped the rows of past days, weeks and months.
INSERT INTO tasks (kind, player)
SELECT 'recount', id FROM accounts WHERE EXISTS (SELECT 1 FROM games WHERE player = accounts.id);

ALTER TABLE accounts ADD COLUMN moderator BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX moderators ON accounts (id) WHERE moderator;

CREATE TABLE bans (
  player    BIGINT PRIMARY KEY,
  at        BIGINT,
  ends_at   BIGINT,
  moderator TEXT,
  reason    TEXT NOT NULL
) {clustered};
CREATE INDEX bans_by_age ON bans ((coalesce(at, 0)), player);
CREATE INDEX bans_by_end ON bans (ends_at) WHERE ends_at IS NOT NULL;
INSERT INTO bans (player, reason) SELECT id, '' FROM accounts WHERE banned;

CREATE TABLE rating_losses (
  winner BIGINT NOT NULL,
  loser  BIGINT NOT NULL,
  race   BIGINT NOT NULL,
  pool   TEXT NOT NULL,
  points BIGINT NOT NULL,
  PRIMARY KEY (winner, loser, race)
) {clustered};
INSERT INTO rating_losses (winner, loser, race, pool, points)
SELECT winner.player, loser.player, loser.race, loser.pool, -loser.rating_change
FROM entrants AS loser JOIN entrants AS winner ON winner.race = loser.race
WHERE loser.rating_change < 0 AND winner.player <> loser.player;

CREATE TABLE refunds (
  player BIGINT NOT NULL,
  pool   TEXT NOT NULL,
  points BIGINT NOT NULL,
  told   BIGINT NOT NULL,
  PRIMARY KEY (player, pool)
) {clustered};

CREATE TABLE deleted_winners (
  folded TEXT COLLATE {bytewise} NOT NULL,
  player BIGINT NOT NULL,
  PRIMARY KEY (folded, player)
) {clustered};

CREATE TABLE recent_addresses (
  player  BIGINT NOT NULL,
  address TEXT COLLATE {bytewise} NOT NULL,
  at      BIGINT NOT NULL,
  PRIMARY KEY (player, address)
) {clustered};
CREATE INDEX players_at_address ON recent_addresses (address, at);
CREATE INDEX recent_addresses_by_age ON recent_addresses (at);

CREATE TABLE held_names (
  skeleton TEXT COLLATE {bytewise} PRIMARY KEY,
  ends_at  BIGINT NOT NULL
) {clustered};
CREATE INDEX held_names_by_end ON held_names (ends_at);

CREATE TABLE reports (
  id        {serial},
  at        BIGINT NOT NULL,
  reporter  BIGINT NOT NULL,
  player    BIGINT NOT NULL,
  name      TEXT NOT NULL,
  game      BIGINT NOT NULL,
  reason    TEXT NOT NULL,
  closed_at BIGINT
);
CREATE INDEX open_reports ON reports (id) WHERE closed_at IS NULL;
CREATE UNIQUE INDEX open_reports_about ON reports (player, reporter, game) WHERE closed_at IS NULL;
CREATE INDEX reports_about ON reports (player, id);

CREATE TABLE moderation_log (
  id        {serial},
  at        BIGINT NOT NULL,
  moderator TEXT,
  action    TEXT NOT NULL,
  player    BIGINT,
  name      TEXT,
  game      BIGINT,
  detail    TEXT NOT NULL
);
CREATE INDEX moderation_log_about ON moderation_log (player, id);

ALTER TABLE races ADD COLUMN bells BIGINT;

CREATE TABLE rooms (
  code      TEXT COLLATE {bytewise} PRIMARY KEY,
  origin    TEXT NOT NULL,
  mode      TEXT NOT NULL,
  seats     BIGINT NOT NULL,
  target    BIGINT,
  seconds   BIGINT,
  rules     TEXT NOT NULL,
  size      TEXT NOT NULL,
  tiles     TEXT NOT NULL,
  is_public BOOLEAN NOT NULL,
  bells     BIGINT,
  pool      TEXT,
  round     BIGINT NOT NULL,
  host      BIGINT,
  race      BIGINT,
  invited   BIGINT
) {clustered};

CREATE TABLE room_members (
  room      TEXT COLLATE {bytewise} NOT NULL,
  seat      BIGINT NOT NULL,
  player    BIGINT,
  name      TEXT NOT NULL,
  bot       BOOLEAN NOT NULL,
  strength  TEXT,
  rating    BIGINT,
  wins      BIGINT NOT NULL,
  spectator BOOLEAN NOT NULL,
  PRIMARY KEY (room, seat)
) {clustered};

CREATE TABLE room_removals (
  room   TEXT COLLATE {bytewise} NOT NULL,
  player BIGINT NOT NULL,
  told   BOOLEAN NOT NULL,
  PRIMARY KEY (room, player)
) {clustered};
CREATE INDEX untold_removals ON room_removals (player) WHERE NOT told;

CREATE TABLE tournaments (
  code             TEXT COLLATE {bytewise} PRIMARY KEY,
  organiser        BIGINT,
  format           TEXT NOT NULL,
  title            TEXT NOT NULL,
  mode             TEXT,
  target           BIGINT,
  seconds          BIGINT,
  rules            TEXT NOT NULL,
  size             TEXT NOT NULL,
  bells            BIGINT,
  tiles            TEXT,
  rated            BOOLEAN NOT NULL,
  is_public        BOOLEAN NOT NULL,
  series           TEXT,
  series_folded    TEXT COLLATE {bytewise} NOT NULL,
  starts_at        BIGINT,
  break_seconds    BIGINT,
  rounds           BIGINT,
  first_to         BIGINT,
  duration_seconds BIGINT,
  best             BIGINT,
  attempts         BIGINT,
  state            TEXT NOT NULL,
  round            BIGINT NOT NULL,
  entrants         BIGINT NOT NULL,
  created_at       BIGINT NOT NULL,
  started_at       BIGINT,
  paused_at        BIGINT,
  ends_at          BIGINT,
  ended_at         BIGINT,
  why_cancelled    TEXT
);
CREATE INDEX tournaments_by_state ON tournaments (state, is_public, ended_at);
CREATE INDEX tournaments_of_organiser ON tournaments (organiser, series_folded, created_at);

CREATE TABLE tournament_entrants (
  tournament TEXT COLLATE {bytewise} NOT NULL,
  number     BIGINT NOT NULL,
  player     BIGINT,
  bot_name   TEXT,
  bot        BOOLEAN NOT NULL,
  strength   TEXT,
  rating     BIGINT NOT NULL,
  status     TEXT NOT NULL,
  seed       BIGINT,
  place      BIGINT,
  points     BIGINT NOT NULL,
  games      BIGINT NOT NULL,
  wins       BIGINT NOT NULL,
  score      BIGINT NOT NULL,
  best_game  BIGINT,
  PRIMARY KEY (tournament, number)
);
CREATE UNIQUE INDEX entries_of_player ON tournament_entrants (player, tournament);
CREATE INDEX final_places ON tournament_entrants (tournament, place, player) WHERE place IS NOT NULL;

CREATE TABLE match_decisions (
  tournament   TEXT COLLATE {bytewise} NOT NULL,
  match_number BIGINT NOT NULL,
  winner       BIGINT,
  by_organiser BOOLEAN NOT NULL,
  PRIMARY KEY (tournament, match_number)
) {clustered};

ALTER TABLE races ADD COLUMN match_number BIGINT;
ALTER TABLE entrants ADD COLUMN entry BIGINT;
ALTER TABLE games ADD COLUMN tournament TEXT;
CREATE INDEX tournament_races ON races (code, ended_at, id) WHERE origin = 'tournament';
CREATE INDEX marathon_games ON games (tournament, player, score) WHERE tournament IS NOT NULL;
CREATE INDEX unfinished_marathon_games ON games (tournament, id)
  WHERE tournament IS NOT NULL AND reason IS NULL;

CREATE TABLE preferences (
  player     BIGINT PRIMARY KEY,
  challenges BOOLEAN NOT NULL,
  watchable  BOOLEAN NOT NULL
) {clustered};

CREATE TABLE blocks (
  player  BIGINT NOT NULL,
  blocked BIGINT NOT NULL,
  PRIMARY KEY (player, blocked)
) {clustered};
CREATE INDEX blocks_of_blocked ON blocks (blocked);
)",
});

// The part of migration 2 that SQL cannot do.
void fill_in_skeletons(Connection& connection) {
  for (std::int64_t done_through = 0;;) {
    std::vector<std::pair<std::int64_t, std::string>> names;
    connection.run("SELECT id, name FROM accounts WHERE id > $1 ORDER BY id LIMIT 10000",
                   std::array<Value, 1>{done_through},
                   [&](const Row& row) { names.emplace_back(row.integer(0), row.bytes(1)); });
    if (names.empty()) return;
    for (const auto& [id, name] : names) {
      const std::string skeleton = records::skeleton_of(name);
      const std::array<Value, 3> values{id, skeleton, to_value(records::is_ascii(name))};
      connection.run("UPDATE accounts SET skeleton = $2, is_ascii = $3 WHERE id = $1", values, {});
    }
    done_through = names.back().first;
  }
}

}  // namespace

int current_format() {
  return static_cast<int>(migrations.size());
}

void require_known_format(Connection& connection, std::string_view name) {
  const int format = connection.format();
  if (format >= 0 && format <= current_format()) return;
  throw Unusable{fmt::format(
      "{} is from a newer Tilerace (format {}; this one reads up to {}) and was left as it is: "
      "upgrade, or restore a backup that this version made",
      name, format, current_format())};
}

void apply_migrations(Connection& connection, int through, const MigrationNotice& notice) {
  const Dialect dialect = connection.dialect();
  const int from = connection.format();
  if (notice && from > 0 && from < through) notice(from, through);
  for (int format = from; format < through; ++format) {
    connection.run_script(
        fmt::format(fmt::runtime(migrations.at(format)), fmt::arg("serial", dialect.serial),
                    fmt::arg("blob", dialect.blob), fmt::arg("bytewise", dialect.bytewise),
                    fmt::arg("clustered", dialect.clustered)));
    if (format + 1 == 2) {
      fill_in_skeletons(connection);
      fill_in_totals(connection);
      fill_in_meetings(connection);
      fill_in_name_suffixes(connection);
    }
    connection.set_format(format + 1);
  }
}

}  // namespace tilerace::store
