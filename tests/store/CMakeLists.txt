# The tests that every kind of store must pass. A program that links them supplies fresh_store().
tilerace_layer(
  store_suite
  SOURCES accounts_test.cpp bests_test.cpp games_test.cpp
  PUBLIC tilerace::store tilerace::test_support)

tilerace_suite(
  store
  SOURCES batcher_test.cpp sqlite_test.cpp store_thread_test.cpp
  LIBRARIES $<LINK_LIBRARY:WHOLE_ARCHIVE,tilerace::store_suite>)

# One CTest test for the whole program, so that its cases share one PostgreSQL server.
add_executable(postgres_tests postgres_suite.cpp)
target_link_libraries(postgres_tests PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tilerace::store_suite>
                                             tilerace::test_rig)
add_test(NAME "postgres: the store works on PostgreSQL" COMMAND postgres_tests)
set_tests_properties("postgres: the store works on PostgreSQL"
                     PROPERTIES LABELS postgres SKIP_REGULAR_EXPRESSION "SKIPPED:")
