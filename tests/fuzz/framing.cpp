// However a stream is cut into reads, it gives the same lines, and none is over the limit.
#include "proto/framing.hpp"

#include <vector>

#include "target.hpp"

namespace tilerace::test {
namespace {

struct Framed {
  std::vector<std::string> lines;
  bool overflowed = false;

  bool operator==(const Framed&) const = default;
};

Framed frame(std::string_view stream, std::size_t max_line_bytes, std::size_t read_bytes) {
  proto::LineSplitter splitter{max_line_bytes};
  Framed framed;
  const auto drain = [&] {
    while (const auto line = splitter.next()) framed.lines.emplace_back(*line);
  };
  for (std::size_t at = 0; at < stream.size(); at += read_bytes) {
    splitter.feed(stream.substr(at, read_bytes));
    drain();
  }
  splitter.finish();
  drain();
  framed.overflowed = splitter.overflowed();
  return framed;
}

}  // namespace

void fuzz(std::string_view input) {
  if (input.size() < 2) return;
  const std::size_t max_line_bytes = static_cast<std::uint8_t>(input[0]);
  const std::size_t read_bytes = static_cast<std::uint8_t>(input[1]) + 1U;
  const std::string_view stream = input.substr(2);

  const Framed whole = frame(stream, max_line_bytes, stream.size());
  require(frame(stream, max_line_bytes, read_bytes) == whole, "the size of reads does not matter");

  std::size_t at = 0;
  for (const std::string& line : whole.lines) {
    require(!line.empty() && line.size() <= max_line_bytes, "a line is within bounds");
    require(line.find('\n') == std::string::npos, "a line holds no line break");
    at = stream.find(line, at);
    require(at != std::string_view::npos, "lines come from the stream, in order");
    at += line.size();
  }
}

}  // namespace tilerace::test
