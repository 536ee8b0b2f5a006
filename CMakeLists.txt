cmake_minimum_required(VERSION 3.25)
project(
  tilerace
  VERSION 1.1.0
  DESCRIPTION "A self-hosted server for competitive 2048"
  LANGUAGES CXX)

option(TILERACE_CLIENT_ONLY "Build only the terminal client, and look only for its libraries" OFF)
option(TILERACE_TESTS "Build the tests" OFF)
option(TILERACE_WERROR "Treat compiler warnings as errors" OFF)
option(TILERACE_LINT "Build the plug-in for clang-tidy that scripts/lint uses" OFF)
set(TILERACE_SANITIZE "" CACHE STRING "Sanitizers, as given to -fsanitize=")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

add_subdirectory(engine)
add_subdirectory(proto)
add_subdirectory(client)
if(TILERACE_CLIENT_ONLY)
  return()
endif()
add_subdirectory(server)
add_subdirectory(tools/load)

include(cmake/Packaging.cmake)
include(cmake/Portable.cmake)

if(TILERACE_TESTS)
  enable_testing()
  add_subdirectory(tools/schema)
  add_subdirectory(tests)
endif()
if(TILERACE_LINT)
  add_subdirectory(tools/tidy)
endif()
