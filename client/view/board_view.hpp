// Draws a board at any of several scales, with the effects of its latest move.
#pragma once

#include "client/model/motion.hpp"
#include "client/view/frame.hpp"

namespace tilerace::client {

// How much room a board takes. Tiles are a column and half a row apart.
struct BoardScale {
  Size size;
  int tile_cols = 0;
  int pitch_rows = 0;  // 1 is the miniature, which has neither gaps nor a rim

  int rim() const { return pitch_rows > 1 ? 1 : 0; }
  int width() const { return (size.cols * (tile_cols + rim())) + rim(); }
  int height() const { return (size.rows * pitch_rows) + rim(); }
};

// The largest scale that fits, if any does.
std::optional<BoardScale> fit_board(Size size, int width, int height);

// In full if it fits; otherwise as 16k or 1M, by 1024s.
std::string tile_label(Tile tile, int width);

void draw_board(Frame& frame, int x, int y, BoardScale scale, const Board& board,
                const std::optional<Motion>& motion = {});

// Draws the board as large as it can be beside a panel, and gives the panel's place.
Rect draw_board_with_panel(Frame& frame, Rect area, const Board& board,
                           const std::optional<Motion>& motion);

}  // namespace tilerace::client
