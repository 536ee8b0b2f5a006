// A matcher for text that holds some words, which Catch2 names differently from version to version.
#pragma once

#include <string>

#include "tests/support/catch.hpp"

namespace tilerace::test {

inline auto mentions(const std::string& words) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(words);
#else
  return Catch::Matchers::Contains(words);
#endif
}

}  // namespace tilerace::test
