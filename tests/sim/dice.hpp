// The simulation's choices. The standard distributions differ between libraries, so none is used.
#pragma once

#include <initializer_list>
#include <random>

#include "engine/types.hpp"

namespace tilerace::sim {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(~seed) {}

  int below(std::size_t bound) { return static_cast<int>(bits_() % bound); }
  bool one_in(int odds) { return below(odds) == 0; }
  Millis up_to(Millis most) { return Millis{below(most.count() + 1)}; }
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return std::data(values)[below(values.size())];
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace tilerace::sim
