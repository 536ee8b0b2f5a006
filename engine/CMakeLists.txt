tilerace_layer(
  engine
  SOURCES board.cpp game.cpp replay.cpp spawns.cpp types.cpp
  PUBLIC tl::expected
  PRIVATE PkgConfig::sodium fmt::fmt)
