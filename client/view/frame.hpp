// One picture of the interface: what it shows, where it can be clicked, and how long it stays true.
#pragma once

#include <algorithm>

#include "client/model/instant.hpp"
#include "client/view/keys.hpp"
#include "client/view/theme.hpp"

namespace tilerace::client {

struct Hotspot {
  Rect area;
  Key key;  // what a click there presses
};

struct Frame {
  Canvas canvas;
  Theme theme;
  Instant now;
  bool effects = true;
  std::vector<Hotspot> hotspots;
  Instant stale_at = never;

  void redraw_by(Instant time) { stale_at = std::min(stale_at, time); }
  // For a clock that shows whole seconds of `shown`.
  void redraw_as_rises(Millis shown) { redraw_by(now + second - (shown % second)); }
  void redraw_as_falls(Millis shown) {
    if (shown > Millis{}) redraw_by(now + ((shown - Millis{1}) % second) + Millis{1});
  }

  static constexpr Millis second{1000};
};

}  // namespace tilerace::client
