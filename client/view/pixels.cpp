#include "client/view/pixels.hpp"

#include <algorithm>

namespace tilerace::client {

void Pixels::fill(Rect pixels, Color color) {
  for (int y = std::max(pixels.y, 0); y < std::min(pixels.bottom(), area_.height * 2); ++y) {
    for (int x = std::max(pixels.x, 0); x < std::min(pixels.right(), area_.width); ++x) {
      colors_[(y * area_.width) + x] = color;
    }
  }
}

void Pixels::draw_on(Canvas& canvas) const {
  for (int index = 0; index < area_.width * area_.height; ++index) {
    const int col = index % area_.width;
    const int row = index / area_.width;
    const int x = area_.x + col;
    const int y = area_.y + row;
    if (!canvas.area().contains(x, y)) continue;
    const auto color_at = [&](int pixel_row) {
      const Color color = colors_[(pixel_row * area_.width) + col];
      return color == underlying_color ? canvas.at(x, y).style.paper : color;
    };
    const Color upper = color_at(2 * row);
    const Color lower = color_at((2 * row) + 1);
    if (upper == lower || !canvas.unicode()) {
      canvas.put(x, y, U' ', {.paper = lower});
    } else if (lower == terminal_color) {
      // The terminal's own background is not to be had as ink.
      canvas.put(x, y, U'▀', {.ink = upper, .paper = lower});
    } else {
      canvas.put(x, y, U'▄', {.ink = lower, .paper = upper});
    }
  }
}

}  // namespace tilerace::client
