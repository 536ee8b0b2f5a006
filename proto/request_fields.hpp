// Private to proto: the JSON fields of each request, and their ranges. json.hpp explains the form.
#pragma once

#include "proto/json.hpp"
#include "proto/requests.hpp"

namespace tilerace::proto {

template <class Value>
  requires std::is_empty_v<Value>
void fields(auto& /*f*/, Value& /*value*/) {}

void fields(auto& f, Is<Variant> auto& variant) {
  f.optional("rules", variant.rules);
  f.optional("size", variant.size);
}

void fields(auto& f, Is<RaceSettings> auto& settings) {
  using namespace std::chrono_literals;
  f.required("mode", settings.mode);
  f.optional("seats", settings.seats);
  f.check(settings.seats >= min_seats && settings.seats <= max_seats, "seats", "from 2 to 64");
  f.optional("target", settings.target);
  f.check(!settings.target || *settings.target >= Tile::of(8), "target", "a power of two, from 8");
  f.optional("seconds", settings.seconds);
  f.check(!settings.seconds || (*settings.seconds >= 1s && *settings.seconds <= 1h), "seconds",
          "from 1 to 3600");
  fields(f, settings.variant);
  f.optional("tiles", settings.tiles);
  f.optional("public", settings.is_public);
}

void fields(auto& f, Is<Hello> auto& hello) {
  f.required("protocol", hello.protocol);
  if (hello.protocol != version) return;  // the rest is not ours to judge
  f.optional("name", hello.name);
  f.optional("token", hello.token);
  f.optional("password", hello.password);
  f.optional("join_password", hello.join_password);
  f.flag("bot", hello.bot);
}

void fields(auto& f, Is<SetPassword> auto& request) {
  f.required("password", request.password);
  f.optional("old_password", request.old_password);
}

void fields(auto& f, Is<ExportAccount> auto& request) {
  f.optional("offset", request.offset);
}

void fields(auto& f, Is<DeleteAccount> auto& request) {
  f.required("name", request.name);
}

void fields(auto& f, Is<NewGame> auto& request) {
  fields(f, request.variant);
  f.flag("daily", request.daily);
  f.flag("abandon", request.abandon);
}

void fields(auto& f, Is<ResumeGame> auto& request) {
  f.flag("daily", request.daily);
}

void fields(auto& f, Is<Move> auto& move) {
  f.required("dir", move.dir);
  f.optional("seq", move.seq);
  f.optional("game", move.game);
}

void fields(auto& f, Is<Resign> auto& request) {
  f.optional("game", request.game);
}

void fields(auto& f, Is<CreateRace> auto& request) {
  fields(f, request.settings);
}

void fields(auto& f, Is<JoinRace> auto& request) {
  f.required("code", request.code);
}

void fields(auto& f, Is<WatchRace> auto& request) {
  f.required("code", request.code);
}

void fields(auto& f, Is<AddBot> auto& request) {
  f.optional("strength", request.strength);
}

void fields(auto& f, Is<RemovePlayer> auto& request) {
  f.required("seat", request.seat);
}

void fields(auto& f, Is<Queue> auto& request) {
  f.required("pool", request.pool);
}

void fields(auto& f, Is<GetLeaderboard> auto& request) {
  f.required("board", request.board);
  f.optional("period", request.period);
  f.optional("limit", request.limit);
  f.check(request.limit >= 1 && request.limit <= max_page_rows, "limit", "from 1 to 100");
  f.optional("offset", request.offset);
  f.optional("around", request.around);
  f.flag("bots", request.bots);
  f.flag("subscribe", request.subscribe);
}

void fields(auto& f, Is<GetProfile> auto& request) {
  f.optional("name", request.name);
}

void fields(auto& f, Is<GetReplay> auto& request) {
  f.required("game", request.game);
  f.optional("offset", request.offset);
}

void fields(auto& f, Is<Unsubscribe> auto& request) {
  f.optional("board", request.board);
}

}  // namespace tilerace::proto
