pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)

tilerace_layer(
  cluster
  SOURCES edge.cpp
          guests.cpp
          holdings.cpp
          inquiries.cpp
          links.cpp
          nats_bus.cpp
          node.cpp
          node_store.cpp
          wire.cpp
  PUBLIC tilerace::arena tilerace::net tilerace::store
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::nats)
