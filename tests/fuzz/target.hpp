// What every fuzz target shares. Each defines `fuzz`, and includes this header once.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace tilerace::test {

void fuzz(std::string_view input);

// libFuzzer saves the input that made the program abort.
inline void require(bool holds, std::string_view invariant) {
  if (holds) return;
  std::cerr << "Broken: " << invariant << '\n';
  std::abort();
}

}  // namespace tilerace::test

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tilerace::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
