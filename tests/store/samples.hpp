// Records with something in every field, and a store to put them in.
#pragma once

#include <memory>

#include "server/records/store.hpp"

namespace tilerace::test {

// An empty store, of whichever kind the test program is for.
std::unique_ptr<records::Store> fresh_store();

inline proto::UnixTime at_ms(std::int64_t ms) {
  return proto::UnixTime{Millis{1'800'000'000'000 + ms}};
}

inline proto::Day day_number(int number) {
  return proto::Day{std::chrono::days{20'000 + number}};
}

inline Seed seed_of(std::uint8_t byte) {
  Seed seed;
  seed.bytes.fill(byte);
  seed.bytes.front() = 0;
  return seed;
}

inline PlayerId add_player(records::Store& store, std::string name) {
  return store.add_account({.name = std::move(name), .created_at = at_ms(0)}).value().id;
}

inline records::GameRecord sample_game(std::int64_t id, PlayerId player) {
  Game game = start_game({Rules::ones, {3, 5}}, seed_of(200));
  game.board[7] = Tile::of(262'144);
  game.score = 5'000'000'000;
  game.moves = 41;
  return {.id = GameId{id},
          .player = player,
          .game = game,
          .seq = 44,
          .splits = {Millis{0}, Millis{90'000}},
          .time = Millis{100'000},
          .scored = Millis{99'000},
          .started_at = at_ms(id % 1000),
          .at = at_ms(100'000 + (id % 1000))};
}

inline records::RaceRecord sample_race(std::int64_t id, PlayerId player, std::string name) {
  return {.id = records::RaceId{id},
          .code = "ABC234",
          .round = 3,
          .settings = proto::settings_of(proto::Pool::sprint_512),
          .pool = proto::Pool::sprint_512,
          .host = 0,
          .dealt = true,
          .clock = Millis{1234},
          .entrants = {{.seat = 0,
                        .player = player,
                        .name = std::move(name),
                        .game = GameId{id * 2},
                        .seed = seed_of(1),
                        .wins = 2,
                        .score = 700},
                       {.seat = 2,
                        .name = "Bot",
                        .bot = true,
                        .strength = Strength::hard,
                        .game = GameId{(id * 2) + 1},
                        .seed = seed_of(2),
                        .left = true,
                        .reason = proto::Reason::stuck,
                        .time = Millis{900},
                        .place = 2,
                        .summary = "Got stuck."}}};
}

inline ranking::Best sample_best(ranking::TableKey key, PlayerId player, std::string name) {
  return {std::move(key), {player, std::move(name), 5'000'000'000, GameId{9}, at_ms(5)}};
}

}  // namespace tilerace::test
