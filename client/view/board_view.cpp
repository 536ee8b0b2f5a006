#include "client/view/board_view.hpp"

#include <array>
#include <cmath>

#include "client/view/pixels.hpp"

namespace tilerace::client {
namespace {

constexpr Millis slide_time{70};
constexpr Millis pop_time{70};
constexpr Millis effect_frame_time{16};

// A tile as it is at this instant, in pixels from the board's corner.
struct Sprite {
  Tile tile;
  Rect place;
  int swell = 0;  // pixels on each side: 1 just after a merge, -1 for a new tile
};

Rect place_of(BoardScale scale, int cell) {
  const int rim = scale.rim();
  return {rim + (cell % scale.size.cols * (scale.tile_cols + rim)),
          2 * (rim + (cell / scale.size.cols * scale.pitch_rows)), scale.tile_cols,
          (scale.pitch_rows * 2) - rim};
}

std::vector<Sprite> resting_sprites(BoardScale scale, const Board& board) {
  std::vector<Sprite> sprites;
  sprites.reserve(board.size().cells());
  for (int cell = 0; cell < board.size().cells(); ++cell) {
    sprites.push_back({board[cell], place_of(scale, cell)});
  }
  return sprites;
}

std::vector<Sprite> sliding_sprites(BoardScale scale, const Motion& motion, Instant now) {
  // It starts a frame along, so that the very first picture after a key shows movement.
  const double time = std::chrono::duration<double>(now - motion.began + effect_frame_time) /
                      (slide_time + effect_frame_time);
  const double way = time * (2 - time);
  const auto partway = [way](int from, int to) {
    return from + static_cast<int>(std::lround((to - from) * way));
  };
  std::vector<Sprite> sprites;
  for (const Journey& journey : trace_slide(motion.from, motion.direction)) {
    Rect place = place_of(scale, journey.from);
    const Rect goal = place_of(scale, journey.to);
    place.x = partway(place.x, goal.x);
    place.y = partway(place.y, goal.y);
    sprites.push_back({motion.from[journey.from], place});
  }
  return sprites;
}

std::vector<Sprite> moving_sprites(Frame& frame, BoardScale scale, const Board& board,
                                   const Motion& motion) {
  const Instant landed = motion.began + slide_time;
  if (frame.now < landed) {
    frame.redraw_by(std::min(frame.now + effect_frame_time, landed));
    return sliding_sprites(scale, motion, frame.now);
  }
  std::vector<Sprite> sprites = resting_sprites(scale, board);
  if (frame.now < landed + pop_time) {
    frame.redraw_by(landed + pop_time);
    for (const Journey& journey : trace_slide(motion.from, motion.direction)) {
      if (journey.merges) sprites[journey.to].swell = 1;
    }
  }
  const Instant grown = std::max(landed, motion.spawned) + pop_time;
  if (motion.spawn && frame.now < grown && motion.spawn->cell >= 0 &&
      motion.spawn->cell < board.size().cells()) {
    frame.redraw_by(grown);
    sprites[motion.spawn->cell].swell = -1;
  }
  return sprites;
}

void write_in_tile(Canvas& canvas, Rect board, Rect place, std::string_view label, Style style) {
  // The row of characters that is nearest the middle and, of a low tile, wholly inside it.
  const int row = (place.y + (place.height / 2)) / 2;
  const int spare = place.width - static_cast<int>(label == "·" ? 1 : label.size());
  canvas.write(board.row(row).beyond(place.x + ((spare + 1) / 2)), label, style);
}

void paint_tiles(Frame& frame, Rect area, BoardScale scale, const std::vector<Sprite>& sprites) {
  const Theme& theme = frame.theme;
  Pixels pixels{area};
  pixels.fill({0, scale.rim(), area.width, area.height * 2}, theme.board);
  for (int cell = 0; cell < scale.size.cells(); ++cell) {
    pixels.fill(place_of(scale, cell), theme.empty_cell);
  }
  for (const Sprite& sprite : sprites) {
    if (sprite.tile.empty()) continue;
    const int swell = scale.pitch_rows > 2 ? sprite.swell : 0;
    pixels.fill(sprite.place.inset(-swell, -swell), theme.of(sprite.tile).paper);
  }
  pixels.draw_on(frame.canvas);
}

void rule_grid(Frame& frame, Rect area, BoardScale scale) {
  constexpr std::array<std::u32string_view, 3> joints{U"╭┬╮", U"├┼┤", U"╰┴╯"};
  const auto part = [](int at, int length) {
    return (at > 0 ? 1 : 0) + (at == length - 1 ? 1 : 0);
  };
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const bool across = y % scale.pitch_rows == 0;
      const bool down = x % (scale.tile_cols + 1) == 0;
      char32_t stroke = across ? U'─' : U'│';
      if (across && down) stroke = joints[part(y, area.height)][part(x, area.width)];
      if (across || down) frame.canvas.put(area.x + x, area.y + y, stroke, frame.theme.muted);
    }
  }
}

}  // namespace

std::optional<BoardScale> fit_board(Size size, int width, int height) {
  // Near square, given that a character is twice as tall as it is wide.
  constexpr std::array<std::pair<int, int>, 12> scales{{{14, 7},
                                                        {12, 6},
                                                        {10, 5},
                                                        {8, 4},
                                                        {7, 4},
                                                        {7, 3},
                                                        {6, 3},
                                                        {7, 2},
                                                        {5, 2},
                                                        {4, 2},
                                                        {5, 1},
                                                        {4, 1}}};
  for (const auto& [tile_cols, pitch_rows] : scales) {
    const BoardScale scale{size, tile_cols, pitch_rows};
    if (scale.width() <= width && scale.height() <= height) return scale;
  }
  return std::nullopt;
}

std::string tile_label(Tile tile, int width) {
  std::uint64_t value = tile.value();
  std::string label = std::to_string(value);
  for (const char unit : std::string_view{"kMGTP"}) {
    if (std::ssize(label) <= width) break;
    value /= 1024;
    label = std::to_string(value) + unit;
  }
  return label;
}

void draw_board(Frame& frame, int x, int y, BoardScale scale, const Board& board,
                const std::optional<Motion>& motion) {
  const Theme& theme = frame.theme;
  const Rect area{x, y, scale.width(), scale.height()};
  const bool colored = !theme.tiles.empty();
  const auto sprites = motion && frame.effects && colored
                           ? moving_sprites(frame, scale, board, *motion)
                           : resting_sprites(scale, board);
  if (colored) {
    paint_tiles(frame, area, scale, sprites);
  } else if (scale.rim() > 0) {
    rule_grid(frame, area, scale);
  }
  const bool cells_show = scale.rim() > 0 && (!colored || theme.empty_cell != terminal_color);
  for (const Sprite& sprite : sprites) {
    if (!sprite.tile.empty()) {
      write_in_tile(frame.canvas, area, sprite.place, tile_label(sprite.tile, scale.tile_cols),
                    theme.of(sprite.tile));
    } else if (!cells_show) {
      write_in_tile(frame.canvas, area, sprite.place, "·", theme.muted);
    }
  }
}

Rect draw_board_with_panel(Frame& frame, Rect area, const Board& board,
                           const std::optional<Motion>& motion) {
  constexpr int gap = 3;
  constexpr int min_panel_height = 18;
  const int panel_width = area.width >= 78 ? 27 : 17;
  const auto scale = fit_board(board.size(), area.width - panel_width - gap + 1, area.height);
  if (!scale) return area;
  area =
      area.middle(scale->width() + gap + panel_width, std::max(scale->height(), min_panel_height));
  draw_board(frame, area.x, area.y, *scale, board, motion);
  return area.beyond(area.width - panel_width).below(1);
}

}  // namespace tilerace::client
