#include "proto/framing.hpp"

namespace tilerace::proto {

void LineSplitter::feed(std::string_view bytes) {
  if (overflowed_) return;
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  buffer_.append(bytes);
}

std::optional<std::string_view> LineSplitter::next() {
  while (!overflowed_) {
    const std::string_view rest = std::string_view{buffer_}.substr(consumed_);
    const std::size_t end = rest.find('\n');
    std::string_view line = rest.substr(0, end);
    if (line.ends_with('\r')) line.remove_suffix(1);

    overflowed_ = line.size() > max_line_bytes_;
    if (overflowed_ || end == std::string_view::npos) break;
    consumed_ += end + 1;
    if (without_bom(line).find_first_not_of(" \t\r") != std::string_view::npos) return line;
  }
  return std::nullopt;
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

}  // namespace tilerace::proto
