tilerace_layer(
  test_support
  SOURCES scratch_folder.cpp test_main.cpp
  PUBLIC Catch2::Catch2
  PRIVATE PkgConfig::sodium)
set_target_properties(tilerace_test_support PROPERTIES UNITY_BUILD OFF)
