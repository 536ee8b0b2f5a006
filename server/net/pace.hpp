// A token bucket, kept as the one instant at which it will be full again.
#pragma once

#include <algorithm>
#include <chrono>

#include "server/arena/ports.hpp"
#include "server/net/settings.hpp"

namespace tilerace::net {

class Pace {
 public:
  // How long until there is a token; zero if there is one now.
  arena::Duration wait(Rate rate, arena::Instant now) const {
    const arena::Instant ready = full_at_ - interval(rate) * (rate.burst - 1);
    return std::max(ready - now, arena::Duration::zero());
  }
  bool allows(Rate rate, arena::Instant now) const {
    return wait(rate, now) == arena::Duration::zero();
  }
  void spend(Rate rate, arena::Instant now, int tokens = 1) {
    full_at_ = std::max(full_at_, now) + interval(rate) * tokens;
  }
  bool is_full(arena::Instant now) const { return full_at_ <= now; }

 private:
  static arena::Duration interval(Rate rate) {
    return arena::Duration{std::chrono::seconds{1}} / rate.per_second;
  }

  arena::Instant full_at_;
};

}  // namespace tilerace::net
