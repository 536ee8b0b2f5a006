// Numbers as they are packed for the store: seven bits a byte, the lowest first.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace tilerace::records::leb128 {

inline constexpr int digit_bits = 7;
inline constexpr std::uint64_t more_follows = 1U << digit_bits;

inline void put(std::string& bytes, std::uint64_t number) {
  for (; number >= more_follows; number >>= digit_bits) {
    bytes += static_cast<char>(number % more_follows | more_follows);
  }
  bytes += static_cast<char>(number);
}

// Takes a number off the front. Nothing if it is cut short or too long.
inline std::optional<std::uint64_t> take(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < std::numeric_limits<std::uint64_t>::digits && !bytes.empty();
       shift += digit_bits) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= byte % more_follows << shift;
    if (byte < more_follows) return number;
  }
  return std::nullopt;
}

}  // namespace tilerace::records::leb128
