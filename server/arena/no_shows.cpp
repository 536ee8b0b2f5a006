#include "server/arena/no_shows.hpp"

#include <algorithm>

#include "server/arena/allowance.hpp"

namespace tilerace::arena {

NoShows::NoShows(Timers& timers) : timers_(timers), sweep_(timers, [this] { forget_old(); }) {}

void NoShows::add(PlayerId player) {
  Penalty& penalty = penalties_[player];
  penalty = {timers_.now(), std::clamp<Duration>(penalty.wait * 2, first_wait, longest_wait)};
  sweep_.set_by(penalty.since + memory);
}

Result<void> NoShows::check(PlayerId player) const {
  const auto found = penalties_.find(player);
  if (found == penalties_.end()) return {};
  return wait_out(found->second.since + found->second.wait - timers_.now(),
                  "You left a rated race unplayed");
}

void NoShows::forget_old() {
  std::erase_if(penalties_,
                [this](const auto& entry) { return entry.second.since + memory <= timers_.now(); });
  if (!penalties_.empty()) sweep_.set(timers_.now() + longest_wait);
}

}  // namespace tilerace::arena
