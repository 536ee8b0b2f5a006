// How a check says that a promise was not kept.
#pragma once

#include <stdexcept>

namespace tilerace::sim {

inline void expect(bool kept, const char* promise) {
  if (!kept) throw std::logic_error{promise};
}

}  // namespace tilerace::sim
