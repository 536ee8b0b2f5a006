tilerace_suite(
  net
  SOURCES address_test.cpp
          game_test.cpp
          http_test.cpp
          limits_test.cpp
          network_test.cpp
          proxy_test.cpp
          route_test.cpp
          site_test.cpp
          stage.cpp
          tls_test.cpp
          websocket_test.cpp
          wire.cpp
  LIBRARIES tilerace::net tilerace::web tilerace::test_rig Boost::headers OpenSSL::SSL)
target_compile_definitions(net_tests PRIVATE STATIC_FOLDER="${PROJECT_SOURCE_DIR}/server/web/static")

add_test(NAME "net:real replies fit the OpenAPI file"
         COMMAND ${TILERACE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/openapi_test.py -v)
set_tests_properties(
  "net:real replies fit the OpenAPI file"
  PROPERTIES LABELS net ENVIRONMENT
             "SERVER_PROGRAM=$<TARGET_FILE:tilerace-server>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/wire")

# This one check of UBSan's opens a pipe, so it reports a false fault once descriptors have run out.
if(TILERACE_SANITIZE MATCHES undefined)
  target_compile_options(tilerace_net PRIVATE -fno-sanitize=vptr)
  target_compile_options(net_tests PRIVATE -fno-sanitize=vptr)
endif()
