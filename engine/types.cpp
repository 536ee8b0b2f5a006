#include "engine/types.hpp"

namespace tilerace {

std::string spell(Size size) {
  return {static_cast<char>('0' + size.rows), 'x', static_cast<char>('0' + size.cols)};
}

std::optional<Size> parse_size(std::string_view text) {
  const auto is_side = [](char digit) {
    return digit >= '0' + Size::min_side && digit <= '0' + Size::max_side;
  };
  if (text.size() != 3 || !is_side(text[0]) || text[1] != 'x' || !is_side(text[2])) {
    return std::nullopt;
  }
  return Size{static_cast<std::uint8_t>(text[0] - '0'), static_cast<std::uint8_t>(text[2] - '0')};
}

}  // namespace tilerace
