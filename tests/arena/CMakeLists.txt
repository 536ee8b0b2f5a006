add_subdirectory(harness)
tilerace_suite(
  arena
  SOURCES race_test.cpp scenes.cpp solo_test.cpp
  LIBRARIES tilerace::harness)
