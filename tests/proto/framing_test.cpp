#include "proto/framing.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace tilerace::proto {
namespace {

using Lines = std::vector<std::string>;

Lines lines_after(LineSplitter& splitter, std::string_view bytes) {
  splitter.feed(bytes);
  Lines lines;
  while (const auto line = splitter.next()) lines.emplace_back(*line);
  return lines;
}

}  // namespace

TEST_CASE("lines come out whole, wherever the stream is cut") {
  const std::string_view stream = "\xEF\xBB\xBF\r\nfirst\r\n\n \t\r\ntwo\n";
  const auto cut = GENERATE_COPY(range<std::size_t>(0, stream.size()));
  LineSplitter splitter{5};
  Lines lines = lines_after(splitter, stream.substr(0, cut));
  for (const auto& line : lines_after(splitter, stream.substr(cut))) lines.push_back(line);
  CHECK(lines == Lines{"first", "two"});
  CHECK_FALSE(splitter.overflowed());
}

TEST_CASE("a last line without a line break counts once the stream ends") {
  LineSplitter splitter{5};
  CHECK(lines_after(splitter, "last").empty());
  splitter.finish();
  CHECK(lines_after(splitter, "") == Lines{"last"});
}

TEST_CASE("a line over the limit ends the stream, after the lines before it") {
  LineSplitter splitter{5};
  CHECK(lines_after(splitter, "12345\n123456\nlater\n") == Lines{"12345"});
  CHECK(splitter.overflowed());
  CHECK(lines_after(splitter, "more\n").empty());
}

TEST_CASE("an endless line is noticed without waiting for its end") {
  LineSplitter splitter{5};
  lines_after(splitter, "12345");
  CHECK_FALSE(splitter.overflowed());
  lines_after(splitter, "6");
  CHECK(splitter.overflowed());
}

}  // namespace tilerace::proto
