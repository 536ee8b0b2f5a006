# The site's files are compiled in, so the server is one binary and building it needs no Node.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/static)
set(source ${CMAKE_CURRENT_BINARY_DIR}/files.cpp)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
# Changes only with the list, which makes a file's removal count as a change too.
file(CONFIGURE OUTPUT files.txt CONTENT "${files}")

add_custom_command(
  OUTPUT ${source}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${source} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${files} ${CMAKE_CURRENT_BINARY_DIR}/files.txt
  COMMENT "Embedding the web site"
  VERBATIM)

tilerace_layer(web SOURCES ${source})
target_compile_options(tilerace_web PRIVATE -Wno-overlength-strings)
# A unity file would hide from scripts/lint that the one source is generated.
set_target_properties(tilerace_web PROPERTIES UNITY_BUILD OFF)
