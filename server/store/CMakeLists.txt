find_package(SQLite3 3.35 REQUIRED)

tilerace_layer(
  store
  SOURCES accounts.cpp
          batcher.cpp
          bests.cpp
          games.cpp
          migrations.cpp
          packing.cpp
          races.cpp
          sqlite.cpp
          sqlite_connection.cpp
          store_thread.cpp
  PUBLIC tilerace::records Threads::Threads
  PRIVATE SQLite::SQLite3 fmt::fmt)
