#include "client/view/theme.hpp"

#include <array>

namespace tilerace::client {
namespace {

constexpr Style dark_on(Color paper) {
  return {.ink = 233, .paper = paper, .bold = true};
}
constexpr Style light_on(Color paper) {
  return {.ink = 231, .paper = paper, .bold = true};
}

// Warm up to 64, as in every 2048; then round the colour wheel, so that big tiles differ at a
// glance.
constexpr std::array vivid_tiles{
    dark_on(152),  dark_on(255), dark_on(223), dark_on(215), dark_on(209),  dark_on(203),
    light_on(160), dark_on(228), dark_on(149), dark_on(42),  dark_on(81),   dark_on(220),
    dark_on(141),  light_on(93), light_on(26), light_on(23), light_on(125), light_on(54),
    light_on(22),  light_on(94), light_on(18), light_on(52), light_on(58),  light_on(16)};

// Blues, then yellows, each from light to dark: nothing rests on telling red from green.
constexpr std::array colorblind_tiles{
    dark_on(250), dark_on(231), dark_on(153), dark_on(75),  light_on(26), light_on(18),
    dark_on(229), dark_on(220), dark_on(172), light_on(94), dark_on(182), dark_on(226),
    light_on(90), dark_on(51),  light_on(24), dark_on(139), light_on(58), light_on(16),
    dark_on(109), light_on(57), dark_on(186), light_on(53), light_on(60), light_on(52)};

enum BasicColor : std::uint8_t { black, red, green, yellow, blue, magenta, cyan, white };

// Neither black nor white is readable on magenta, and bold would turn black ink grey.
constexpr std::array basic_tiles{Style{white, blue, true}, Style{black, white},
                                 Style{black, yellow},     Style{white, red, true},
                                 Style{black, green},      Style{black, cyan}};

struct Palette {
  Color page, panel, text, muted, accent, good, bad, board, empty_cell;
};
constexpr Palette dark_palette{234, 236, 253, 247, 214, 114, 210, 237, 239};
constexpr Palette light_palette{231, 255, 235, 241, 94, 22, 124, 244, 248};

Theme painted(const Palette& palette, std::span<const Style> tiles) {
  return {.page = {palette.text, palette.page},
          .panel = {palette.text, palette.panel},
          .text = {.ink = palette.text},
          .strong = {.ink = palette.text, .bold = true},
          .muted = {.ink = palette.muted},
          .accent = {.ink = palette.accent, .bold = true},
          .good = {.ink = palette.good, .bold = true},
          .bad = {.ink = palette.bad, .bold = true},
          .selected = dark_on(214),
          .button = light_on(94),
          .board = palette.board,
          .empty_cell = palette.empty_cell,
          .tiles = tiles};
}

}  // namespace

Style Theme::of(Tile tile) const {
  return tiles.empty() || tile.empty() ? strong : tiles[(tile.rank() - 1) % tiles.size()];
}

Theme make_theme(ThemeName name, const Display& display) {
  const bool colorblind = name == ThemeName::colorblind;
  const bool light = name == ThemeName::light || (name != ThemeName::dark && display.light);
  // Eight colours hold too few that everybody can tell apart.
  if (name == ThemeName::mono || display.colors < (colorblind ? 256 : 8)) return {};
  if (display.colors < 256) {
    return {.accent = {.ink = light ? blue : yellow, .bold = true},
            .good = {.ink = green, .bold = true},
            .bad = {.ink = red, .bold = true},
            .tiles = basic_tiles};
  }
  Palette palette = light ? light_palette : dark_palette;
  if (!colorblind) return painted(palette, vivid_tiles);
  palette.good = light ? 25 : 117;
  palette.bad = light ? 94 : 215;
  return painted(palette, colorblind_tiles);
}

}  // namespace tilerace::client
