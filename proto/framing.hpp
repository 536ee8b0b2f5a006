// Cuts a stream of bytes into lines of bounded length.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tilerace::proto {

class LineSplitter {
 public:
  // `max_line_bytes` does not count the line's ending.
  explicit LineSplitter(std::size_t max_line_bytes) : max_line_bytes_(max_line_bytes) {}

  // Memory stays bounded if this is called only once next() has run dry.
  void feed(std::string_view bytes);
  // The stream has ended: a last line without a line break counts too.
  void finish() { feed("\n"); }

  // The next line that is not blank, without LF or CRLF. It is valid until the next call.
  std::optional<std::string_view> next();
  // A line ran past the limit. The lines before it were given out, and none after it will be.
  bool overflowed() const { return overflowed_; }

 private:
  std::size_t max_line_bytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  bool overflowed_ = false;
};

// `text` without a leading UTF-8 byte order mark.
std::string_view without_bom(std::string_view text);

}  // namespace tilerace::proto
