// The real time, for the arena, and the timer that wakes it.
#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "server/arena/ports.hpp"
#include "server/net/socket.hpp"

namespace tilerace::net {

class AlarmClock final : public arena::Clock {
 public:
  AlarmClock(const Executor& executor, std::function<void()> ring)
      : timer_(executor), ring_(std::move(ring)) {}

  arena::Instant now() override { return std::chrono::steady_clock::now(); }
  proto::UnixTime wall() override {
    return std::chrono::floor<Millis>(std::chrono::system_clock::now());
  }

  // Setting the timer is a system call, so it is left alone if it is going to run early anyway.
  void wake_at(arena::Instant when) override {
    wanted_ = when;
    if (when >= set_for_) return;
    set_for_ = when;
    set_timer(timer_, when, [this] { expire(); });
  }

 private:
  static constexpr arena::Instant never = arena::Instant::max();

  void expire() {
    set_for_ = never;
    if (wanted_ > now()) {
      wake_at(wanted_);
    } else {
      wanted_ = never;
      ring_();
    }
  }

  Timer timer_;
  std::function<void()> ring_;
  arena::Instant wanted_ = never;
  arena::Instant set_for_ = never;
};

}  // namespace tilerace::net
