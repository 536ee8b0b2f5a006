find_package(SQLite3 3.35 REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET GLOBAL libpq>=14)

tilerace_layer(
  store
  SOURCES accounts.cpp
          batcher.cpp
          bests.cpp
          games.cpp
          migrations.cpp
          packing.cpp
          postgres.cpp
          postgres_connection.cpp
          postgres_session.cpp
          postgres_tenancy.cpp
          postgres_url.cpp
          postgres_values.cpp
          races.cpp
          sqlite.cpp
          sqlite_connection.cpp
          store_thread.cpp
          transfer.cpp
  PUBLIC tilerace::records Threads::Threads
  PRIVATE SQLite::SQLite3 PkgConfig::libpq PkgConfig::utf8proc fmt::fmt)
