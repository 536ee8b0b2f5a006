// Time, as it is passed in. Nothing in the model or on a screen reads a clock.
#pragma once

#include <chrono>

#include "engine/types.hpp"

namespace tilerace::client {

using Instant = std::chrono::steady_clock::time_point;
inline constexpr Instant never = Instant::max();

constexpr Millis between(Instant earlier, Instant later) {
  return std::chrono::duration_cast<Millis>(later - earlier);
}

}  // namespace tilerace::client
