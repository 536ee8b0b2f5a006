tilerace_layer(
  records
  SOURCES move_log.cpp
  PUBLIC tilerace::ranking)
