tilerace_suite(
  ranking
  SOURCES glicko_test.cpp table_test.cpp
  LIBRARIES tilerace::ranking)
