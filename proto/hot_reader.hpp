// Private to proto: reads the one request that is sent for every move, without building a value.
#pragma once

#include <optional>
#include <string_view>

#include "proto/codec.hpp"

namespace tilerace::proto {

// Nothing unless the line is a valid `move` with no field or spelling out of the ordinary. The
// rest, and so every refusal, is left to the general reader, to which a property test holds this
// equal.
std::optional<Decoded<Request>> read_plain_move(std::string_view line);

}  // namespace tilerace::proto
