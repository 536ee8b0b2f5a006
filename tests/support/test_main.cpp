#include <sodium.h>

#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

int main(int argc, char** argv) {
  if (sodium_init() < 0) return 1;
  return Catch::Session{}.run(argc, argv);
}
