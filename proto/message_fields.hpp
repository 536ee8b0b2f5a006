// Private to proto: the JSON fields of each message. json.hpp explains the form.
#pragma once

#include "proto/messages.hpp"
#include "proto/request_fields.hpp"

namespace tilerace::proto {

void fields(auto& f, Is<Error> auto& error) {
  f.required("code", error.code);
  f.required("message", error.message);
  f.optional("retry_in_ms", error.retry_in);
}

void fields(auto& f, Is<Notice> auto& notice) {
  f.required("code", notice.code);
  f.required("message", notice.message);
  f.optional("name", notice.name);
}

void fields(auto& f, Is<Welcome> auto& welcome) {
  f.required("protocol", welcome.protocol);
  f.optional("name", welcome.name);
  f.optional("token", welcome.token);
  f.optional("bot", welcome.bot);
  f.optional("has_password", welcome.has_password);
  f.optional("code", welcome.code);
}

void fields(auto& f, Is<Split> auto& split) {
  f.required("tile", split.tile);
  f.required("time_ms", split.time);
}

void fields(auto& f, Is<Spawn> auto& spawn) {
  f.required("cell", spawn.cell);
  f.check(spawn.cell >= 0 && spawn.cell < Size::max_cells, "cell", "from 0 to 63");
  f.required("value", spawn.tile);
}

void fields(auto& f, Is<GameState> auto& state) {
  f.required("game", state.game);
  f.optional("kind", state.kind);
  fields(f, state.variant);
  f.required("seq", state.seq);
  f.required("board", state.board);
  f.check(std::ssize(state.board) == state.variant.size.cells(), "board", "as large as its size");
  f.required("score", state.score);
  f.optional("moves", state.moves);
  f.required("status", state.status);
  f.optional("won", state.won);
  f.required("commitment", state.commitment);
  f.optional("elapsed_ms", state.elapsed);
  f.optional("splits", state.splits);
  f.optional("best", state.best);
  f.optional("day", state.day);
  f.optional("code", state.code);
}

void fields(auto& f, Is<Moved> auto& moved) {
  f.required("game", moved.game);
  f.required("seq", moved.seq);
  f.required("board", moved.board);
  f.required("score", moved.score);
  f.nullable("spawn", moved.spawn);
  f.required("status", moved.status);
  f.required("won", moved.won);
  f.optional("split", moved.split);
}

void fields(auto& f, Is<GameOver> auto& over) {
  f.required("game", over.game);
  f.required("reason", over.reason);
  f.required("score", over.score);
  f.required("moves", over.moves);
  f.optional("time_ms", over.time);
  f.optional("seed", over.seed);
  f.optional("leaderboard", over.leaderboard);
  f.optional("rank", over.rank);
  f.optional("personal_best", over.personal_best);
}

void fields(auto& f, Is<RacePlayer> auto& player) {
  f.required("seat", player.seat);
  f.required("name", player.name);
  f.optional("bot", player.bot);
  f.optional("connected", player.connected);
  f.optional("ready", player.ready);
  f.optional("wins", player.wins);
  f.optional("rating", player.rating);
}

void fields(auto& f, Is<Race> auto& race) {
  f.required("code", race.code);
  f.required("state", race.state);
  fields(f, race.settings);
  f.optional("pool", race.pool);
  f.optional("round", race.round);
  f.required("players", race.players);
  f.optional("host", race.host);
  f.optional("you", race.you);
  f.optional("starts_in_ms", race.starts_in);
  f.optional("elapsed_ms", race.elapsed);
  f.optional("remaining_ms", race.remaining);
}

void fields(auto& f, Is<RacerProgress> auto& racer) {
  f.required("seat", racer.seat);
  f.required("name", racer.name);
  f.required("board", racer.board);
  f.required("score", racer.score);
  f.required("moves", racer.moves);
  f.required("status", racer.status);
  f.optional("reason", racer.reason);
  f.optional("time_ms", racer.time);
}

void fields(auto& f, Is<Progress> auto& progress) {
  f.required("code", progress.code);
  f.required("players", progress.players);
}

void fields(auto& f, Is<Standing> auto& standing) {
  f.required("place", standing.place);
  f.required("seat", standing.seat);
  f.required("name", standing.name);
  f.optional("bot", standing.bot);
  f.required("score", standing.score);
  f.required("reason", standing.reason);
  f.required("game", standing.game);
  f.required("seed", standing.seed);
  f.required("time_ms", standing.time);
  f.optional("summary", standing.summary);
  f.optional("rating", standing.rating);
  f.optional("rating_change", standing.rating_change);
}

void fields(auto& f, Is<RaceOver> auto& over) {
  f.required("code", over.code);
  f.optional("round", over.round);
  f.optional("mode", over.mode);
  f.required("standings", over.standings);
  f.optional("you", over.you);
  f.flag("void", over.is_void);
}

void fields(auto& f, Is<Queued> auto& queued) {
  f.required("pool", queued.pool);
  f.optional("waiting", queued.waiting);
  f.optional("waited_ms", queued.waited);
  f.optional("bot_offered", queued.bot_offered);
}

void fields(auto& f, Is<RaceListing> auto& listing) {
  f.required("code", listing.code);
  f.required("state", listing.state);
  fields(f, listing.settings);
  f.optional("pool", listing.pool);
  f.required("taken", listing.taken);
  f.required("names", listing.names);
  f.required("watchers", listing.watchers);
}

void fields(auto& f, Is<Races> auto& races) {
  f.required("total", races.total);
  f.required("races", races.races);
}

void fields(auto& f, Is<LeaderboardEntry> auto& entry) {
  f.required("rank", entry.rank);
  f.required("name", entry.name);
  f.required("value", entry.value);
  f.required("game", entry.game);
  f.required("at", entry.at);
}

void fields(auto& f, Is<Leaderboard> auto& page) {
  f.required("board", page.board);
  f.required("period", page.period);
  f.optional("bots", page.bots);
  f.required("total", page.total);
  f.optional("offset", page.offset);
  f.required("entries", page.entries);
}

void fields(auto& f, Is<Leaderboards> auto& list) {
  f.required("boards", list.boards);
}

void fields(auto& f, Is<GameSummary> auto& summary) {
  f.required("game", summary.game);
  f.required("kind", summary.kind);
  fields(f, summary.variant);
  f.required("score", summary.score);
  f.required("moves", summary.moves);
  f.required("tile", summary.tile);
  f.required("time_ms", summary.time);
  f.optional("reason", summary.reason);
  f.required("at", summary.at);
  f.required("has_replay", summary.has_replay);
}

void fields(auto& f, Is<PersonalBest> auto& best) {
  f.required("board", best.board);
  f.required("value", best.value);
  f.required("rank", best.rank);
  f.required("game", best.game);
  f.required("at", best.at);
}

void fields(auto& f, Is<RatingPoint> auto& point) {
  f.required("at", point.at);
  f.required("rating", point.rating);
}

void fields(auto& f, Is<PoolRating> auto& rating) {
  f.required("pool", rating.pool);
  f.required("rating", rating.rating);
  f.required("deviation", rating.deviation);
  f.required("provisional", rating.provisional);
  f.required("games", rating.games);
  f.optional("rank", rating.rank);
  f.required("history", rating.history);
}

void fields(auto& f, Is<Profile> auto& profile) {
  f.required("name", profile.name);
  f.required("bot", profile.bot);
  f.required("created_at", profile.created_at);
  f.required("games", profile.games);
  f.required("bests", profile.bests);
  f.required("ratings", profile.ratings);
  f.required("recent", profile.recent);
}

void fields(auto& f, Is<AccountExport> auto& page) {
  f.required("name", page.name);
  f.required("total", page.total);
  f.required("offset", page.offset);
  f.required("games", page.games);
}

// Moves travel as two columns: a string of letters and an array of times.
inline constexpr std::string_view direction_letters = "LRUD";

inline void input_fields(FieldWriter& f, const std::vector<TimedMove>& inputs) {
  std::string letters;
  std::vector<Millis> times;
  for (const auto [direction, time] : inputs) {
    letters += direction_letters[static_cast<std::size_t>(direction)];
    times.push_back(time);
  }
  f.required("inputs", letters);
  f.required("times_ms", times);
}

inline void input_fields(FieldReader& f, std::vector<TimedMove>& inputs) {
  std::string letters;
  std::vector<Millis> times;
  f.required("inputs", letters);
  f.check(letters.find_first_not_of(direction_letters) == std::string::npos, "inputs",
          "made of the letters L, R, U and D");
  f.required("times_ms", times);
  f.check(times.size() == letters.size(), "times_ms", "as long as \"inputs\"");
  if (f.complaint()) return;
  for (std::size_t move = 0; move < letters.size(); ++move) {
    inputs.push_back({directions.at(direction_letters.find(letters[move])), times[move]});
  }
}

// What a replay file and a page of a replay have in common.
void replay_fields(auto& f, Is<Replay> auto& replay) {
  f.required("game", replay.game);
  f.required("name", replay.name);
  f.required("kind", replay.kind);
  f.required("rules", replay.variant.rules);
  f.required("size", replay.variant.size);
  f.required("seed", replay.seed);
  f.required("commitment", replay.commitment);
  f.required("started_at", replay.started_at);
  f.required("at", replay.at);
  f.required("reason", replay.reason);
  f.required("score", replay.score);
  f.required("moves", replay.moves);
  f.required("board", replay.board);
  input_fields(f, replay.inputs);
}

void fields(auto& f, Is<Replay> auto& replay) {
  f.required("offset", replay.offset);
  replay_fields(f, replay);
}

}  // namespace tilerace::proto
