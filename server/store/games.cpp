// Games, their moves, the journal, and the daily seeds.
#include "server/store/packing.hpp"
#include "server/store/sql_store.hpp"

namespace tilerace::store {
namespace {

std::string select_games(std::string_view where) {
  return R"(
      SELECT id, player, race, day, rules, size, seed, board, score, moves, seq, splits, time_ms,
             scored_ms, started_at, at, reason, bot, counts, won_race, sealed
      FROM games )" +
         std::string{where};
}

GameRecord read_game(const Row& row) {
  GameRecord record;
  Game& game = record.game;
  Size size;
  std::string_view board;
  std::string_view splits;
  read_into(row, record.id, record.player, record.race, record.day, game.rules, size, game.seed,
            board, game.score, game.moves, record.seq, splits, record.time, record.scored,
            record.started_at, record.at, record.reason, record.bot, record.counts, record.won_race,
            record.sealed);
  game.board = unpack_board(size, board);
  record.splits = unpack_splits(splits);
  return record;
}

}  // namespace

JournalEntry SqlStore::read_journal_entry(const Row& row) {
  JournalEntry entry;
  std::string_view changes;
  read_into(row, entry.number, entry.at, changes);
  unpack_changes(changes, entry);
  return entry;
}

void SqlStore::save_game(const GameRecord& game) {
  query(R"(
      INSERT INTO games (id, player, race, day, rules, size, seed, board, score, moves, seq, splits,
                         time_ms, scored_ms, started_at, at, reason, bot, counts, won_race, sealed)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19,
              $20, $21)
      ON CONFLICT (id) DO UPDATE
      SET player = $2, race = $3, day = $4, rules = $5, size = $6, seed = $7, board = $8,
          score = $9, moves = $10, seq = $11, splits = $12, time_ms = $13, scored_ms = $14,
          started_at = $15, at = $16, reason = $17, bot = $18, counts = $19, won_race = $20,
          sealed = $21)",
        game.id, game.player, game.race, game.day, game.game.rules, spell(game.game.board.size()),
        game.game.seed, Blob{pack_board(game.game.board)}, game.game.score, game.game.moves,
        game.seq, Blob{pack_splits(game.splits)}, game.time, game.scored, game.started_at, game.at,
        game.reason, game.bot, game.counts, game.won_race, game.sealed)
      .run();
}

void SqlStore::add_moves(GameId game, const records::MoveLog& moves) {
  query(R"(
      INSERT INTO moves (game, first, packed) VALUES ($1, $2, $3)
      ON CONFLICT (game, first) DO UPDATE SET packed = $3)",
        game, moves.first, Blob{moves.bytes})
      .run();
}

std::optional<GameRecord> SqlStore::game(GameId game) {
  return query(select_games("WHERE id = $1"), game).one(read_game);
}

std::vector<TimedMove> SqlStore::moves(GameId game, Slice slice) {
  // Neither half exceeds 63 bits, so the sum cannot wrap.
  const std::uint64_t end = static_cast<std::uint64_t>(clamped(slice.offset)) +
                            static_cast<std::uint64_t>(clamped(slice.limit));
  std::vector<TimedMove> moves;
  query(R"(
      SELECT first, packed FROM moves
      WHERE game = $1 AND first < $3
        AND first >= (SELECT coalesce(max(first), 0) FROM moves WHERE game = $1 AND first <= $2)
      ORDER BY first)",
        game, clamped(slice.offset), clamped(end))
      .each([&](const Row& row) {
        records::MoveLog run;
        read_into(row, run.first, run.bytes);
        std::uint64_t index = run.first;
        for (const TimedMove move : records::unpack(run)) {
          if (index == slice.offset + moves.size() && index < end) moves.push_back(move);
          ++index;
        }
      });
  return moves;
}

std::vector<GameRecord> SqlStore::unfinished_games(PlayerId player) {
  return query(select_games("WHERE player = $1 AND reason IS NULL ORDER BY at DESC"), player)
      .all(read_game);
}

std::vector<GameRecord> SqlStore::games_of(PlayerId player, Slice slice) {
  return query(
             select_games("WHERE player = $1 ORDER BY started_at DESC, id DESC LIMIT $2 OFFSET $3"),
             player, clamped(slice.limit), clamped(slice.offset))
      .all(read_game);
}

std::uint64_t SqlStore::count_games(PlayerId player) {
  return query("SELECT count(*) FROM games WHERE player = $1", player)
      .one(first_column<std::uint64_t>)
      .value_or(0);
}

void SqlStore::add_journal_entry(const JournalEntry& entry) {
  query(R"(
      INSERT INTO journal (number, at, changes) VALUES ($1, $2, $3)
      ON CONFLICT (number) DO UPDATE SET at = $2, changes = $3)",
        entry.number, entry.at, Blob{pack_changes(entry)})
      .run();
}

void SqlStore::drop_journal_before(std::int64_t number) {
  query("DELETE FROM journal WHERE number < $1", number).run();
}

std::vector<JournalEntry> SqlStore::journal() {
  return query("SELECT number, at, changes FROM journal ORDER BY number").all(read_journal_entry);
}

void SqlStore::drop_journal() {
  query("DELETE FROM journal").run();
}

std::optional<Seed> SqlStore::daily_seed(Day day, const Seed& fresh) {
  query("INSERT INTO days (day, seed, closed) VALUES ($1, $2, FALSE) ON CONFLICT DO NOTHING", day,
        fresh)
      .run();
  return query("SELECT seed FROM days WHERE day = $1 AND NOT closed", day).one(first_column<Seed>);
}

bool SqlStore::has_daily_game(PlayerId player, Day day) {
  return query("SELECT 1 FROM games WHERE player = $1 AND day = $2", player, day).any();
}

std::vector<GameRecord> SqlStore::unfinished_daily_games(Day through) {
  return query(select_games("WHERE day <= $1 AND reason IS NULL ORDER BY day, id"), through)
      .all(read_game);
}

void SqlStore::close_days(Day through) {
  query("UPDATE days SET closed = TRUE WHERE day <= $1 AND NOT closed", through).run();
  query("UPDATE games SET sealed = FALSE WHERE day <= $1 AND sealed", through).run();
}

}  // namespace tilerace::store
