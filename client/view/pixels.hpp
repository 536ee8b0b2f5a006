// A picture in square pixels, two to a character cell, shown with half-block characters.
#pragma once

#include "client/view/canvas.hpp"

namespace tilerace::client {

class Pixels {
 public:
  // Covers `area` of a canvas, and starts out see-through.
  explicit Pixels(Rect area)
      : area_(area), colors_(area.width * area.height * 2, underlying_color) {}

  // In pixels from the picture's own corner.
  void fill(Rect pixels, Color color);
  // Without Unicode, a cell takes the colour of its lower pixel.
  void draw_on(Canvas& canvas) const;

 private:
  Rect area_;
  std::vector<Color> colors_;
};

}  // namespace tilerace::client
