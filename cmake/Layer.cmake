# tilerace_layer(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the current directory the static library tilerace::NAME. Headers are included by their path
# from the project's root, yet the root is on no include path: each layer exports a directory that
# holds only a link to itself. Including a layer that was not asked for therefore fails to compile.
function(tilerace_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")

  set(exported ${PROJECT_BINARY_DIR}/layers/${name})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${exported}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${exported}/${path} SYMBOLIC)

  add_library(tilerace_${name} STATIC ${arg_SOURCES})
  add_library(tilerace::${name} ALIAS tilerace_${name})
  target_include_directories(tilerace_${name} PUBLIC ${exported})
  target_link_libraries(tilerace_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
