#include "server/arena/house_bots.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace tilerace::arena {
namespace {

// Without these, bots of one strength would all play one game on the same tiles.
constexpr std::uint32_t random_opening_moves = 4;

constexpr Millis usual_time_a_move(Strength strength) {
  switch (strength) {
    case Strength::easy: return Millis{650};
    case Strength::medium: return Millis{400};
    case Strength::hard: break;
  }
  return Millis{250};
}

}  // namespace

// The brackets and the seat keep several bots apart, and from most people's names.
std::string house_bot_name(Strength strength, Seat seat) {
  return fmt::format("Bot {} ({})", seat + 1, spell(strength));
}

HouseBots::HouseBots(Context& context, const Referee& referee, Play play)
    : context_(context),
      referee_(referee),
      play_(std::move(play)),
      alarm_(context.timers, [this] { think(); }) {
  for (const records::Entrant& entrant : referee.race().entrants) {
    if (const auto strength = entrant.strength) {
      bots_.push_back({entrant.seat, *strength, next_move_time(*strength)});
    }
  }
  wait_for_next();
}

// From a half to one and a half times the usual.
Instant HouseBots::next_move_time(Strength strength) {
  const Millis usual = usual_time_a_move(strength);
  return context_.timers.now() + usual / 2 + Millis{context_.random.number() % usual.count()};
}

void HouseBots::wait_for_next() {
  std::erase_if(bots_, [this](const Bot& bot) { return !referee_.playing(bot.seat); });
  std::ranges::stable_sort(bots_, {}, &Bot::due);
  if (!bots_.empty()) alarm_.set(bots_.front().due);
}

void HouseBots::think() {
  Bot& bot = bots_.front();
  bot.due = next_move_time(bot.strength);
  const Game& game = referee_.game(bot.seat).game();
  std::optional<Direction> whim;
  if (game.moves < random_opening_moves)
    whim = directions.at(context_.random.number() % directions.size());
  context_.jobs.compute(
      [board = game.board, rules = game.rules, strength = bot.strength, whim] {
        return whim ? whim : choose_move(board, rules, strength);
      },
      [weak = std::weak_ptr{self_}, seat = bot.seat](std::optional<Direction> direction) {
        const auto self = weak.lock();
        if (!self) return;
        HouseBots& bots = **self;
        if (direction && bots.referee_.playing(seat)) bots.play_(seat, *direction);
        bots.wait_for_next();
      });
}

}  // namespace tilerace::arena
