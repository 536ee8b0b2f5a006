find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS url)

tilerace_layer(
  net
  SOURCES address.cpp
          admin_conversation.cpp
          connection.cpp
          csv.cpp
          desk.cpp
          framing.cpp
          game_conversation.cpp
          gate.cpp
          hand_off.cpp
          http_conversation.cpp
          http_request.cpp
          lane.cpp
          lanes.cpp
          listener.cpp
          network.cpp
          opening.cpp
          proxy.cpp
          response.cpp
          roster.cpp
          route.cpp
          site.cpp
          tls.cpp
          websocket.cpp
  PUBLIC tilerace::arena
  PRIVATE tilerace::asio tilerace::web Boost::url nlohmann_json::nlohmann_json spdlog::spdlog)
