tilerace_layer(
  e2e_steps
  SOURCES steps.cpp
  PUBLIC tilerace::test_rig)

tilerace_suite(
  e2e
  SOURCES admin_test.cpp
          backup_test.cpp
          fixture_test.cpp
          kill_test.cpp
          race_test.cpp
          restart_test.cpp
          serving_test.cpp
  LIBRARIES tilerace::e2e_steps tilerace::store)
target_compile_definitions(e2e_tests PRIVATE TILERACE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(e2e_tests tilerace tilerace-server)
