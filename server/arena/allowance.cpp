#include "server/arena/allowance.hpp"

#include <fmt/core.h>

namespace tilerace::arena {

using namespace std::chrono_literals;

Result<void> wait_out(Duration wait, std::string_view cause) {
  if (wait <= 0s) return {};
  return tl::unexpected(
      proto::Error{.code = ErrorCode::rate_limited,
                   .message = fmt::format("{}. Try again in {} s.", cause,
                                          std::chrono::ceil<std::chrono::seconds>(wait).count()),
                   .retry_in = std::chrono::ceil<Millis>(wait)});
}

Allowance::Allowance(Timers& timers, const Settings& settings, Terms terms)
    : timers_(timers),
      enforced_(settings.rate_limits),
      terms_(terms),
      sweep_(timers, [this] { forget_the_whole(); }) {}

const std::string& Allowance::slot(const std::string& key) const {
  static const std::string shared;
  return whole_at_.size() < max_keys || whole_at_.contains(key) ? key : shared;
}

Result<void> Allowance::check(const std::string& key) const {
  const auto found = whole_at_.find(slot(key));
  if (found == whole_at_.end()) return {};
  return wait_out(found->second - timers_.now() - (terms_.burst - 1) * terms_.interval,
                  terms_.cause);
}

void Allowance::spend(const std::string& key) {
  if (!enforced_) return;
  Instant& whole_at = whole_at_.try_emplace(slot(key), timers_.now()).first->second;
  whole_at = std::max(whole_at, timers_.now()) + terms_.interval;
  sweep_.set_by(timers_.now() + 1min);
}

Result<void> Allowance::take(const std::string& key) {
  auto allowed = check(key);
  if (allowed) spend(key);
  return allowed;
}

void Allowance::refund(const std::string& key) {
  if (const auto found = whole_at_.find(slot(key)); found != whole_at_.end()) {
    found->second -= terms_.interval;
  }
}

void Allowance::forget_the_whole() {
  std::erase_if(whole_at_, [this](const auto& entry) { return entry.second <= timers_.now(); });
  if (!whole_at_.empty()) sweep_.set(timers_.now() + 1min);
}

Allowances::Allowances(Timers& timers, const Settings& settings)
    : sign_ups(timers, settings, {200, 10s, "Too many sign-ups from your address"}),
      hashings(timers, settings, {200, 1s, "Too many uses of a password from your address"}),
      password_guesses(timers, settings, {70, 6s, "Too many wrong passwords from your address"}),
      guesses_at_account(timers, settings, {10, 30s, "Too many wrong passwords for this name"}),
      code_guesses(timers, settings, {70, 2s, "Too many wrong race codes from your address"}),
      old_boards(timers, settings, {120, 1s, "Too many look-ups of old daily boards"}),
      new_games(timers, settings, {600, 500ms, "Too many new games"}) {}

Result<void> Allowances::take_new_game(PlayerId player) {
  return new_games.take(std::to_string(static_cast<std::int64_t>(player)));
}

std::size_t Allowances::size() const {
  return sign_ups.size() + hashings.size() + password_guesses.size() + guesses_at_account.size() +
         code_guesses.size() + old_boards.size() + new_games.size();
}

}  // namespace tilerace::arena
