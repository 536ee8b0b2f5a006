// The colours of everything, for what a terminal can do and what its owner prefers.
#pragma once

#include <span>

#include "client/files/settings.hpp"
#include "client/view/canvas.hpp"
#include "engine/types.hpp"

namespace tilerace::client {

struct Display {
  int colors = 256;  // 0 under NO_COLOR
  bool unicode = true;
  bool light = false;  // its background, as far as is known
};

struct Theme {
  Style page{.paper = terminal_color};
  Style panel{.paper = terminal_color};  // dialogs and score boxes
  Style text;
  Style strong{.bold = true};
  Style muted;
  Style accent{.bold = true};
  Style good{.bold = true};
  Style bad{.bold = true};
  Style selected{.bold = true, .reverse = true};
  Style button{.reverse = true};
  Color board = terminal_color;
  Color empty_cell = terminal_color;
  std::span<const Style> tiles;  // from the tile 1 up; none if there is no colour

  Style of(Tile tile) const;
};

// With 256 colours a theme paints its own background, so its contrast holds on any terminal.
Theme make_theme(ThemeName name, const Display& display);

}  // namespace tilerace::client
