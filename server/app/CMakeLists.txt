pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

tilerace_layer(
  app
  SOURCES admin.cpp
          backup.cpp
          command_line.cpp
          config_file.cpp
          configure.cpp
          data_folder.cpp
          exchange.cpp
          healthcheck.cpp
          log.cpp
          metrics.cpp
          migrate.cpp
          options.cpp
          printable.cpp
          serve.cpp
          worker_pool.cpp
  PUBLIC tilerace::arena tilerace::cluster tilerace::net tilerace::store
  PRIVATE CLI11::CLI11
          fmt::fmt
          spdlog::spdlog
          PkgConfig::prometheus
          PkgConfig::sodium
          PkgConfig::toml
          PkgConfig::utf8proc)
target_compile_definitions(tilerace_app PRIVATE TILERACE_VERSION="${PROJECT_VERSION}")

add_executable(tilerace-server main.cpp)
target_link_libraries(tilerace-server PRIVATE tilerace::app)
