// Passes one connection on to a port of the loopback, holding all bytes back for a while each way.
#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

namespace tilerace::test {

class DelayingRelay {
 public:
  DelayingRelay(std::uint16_t server_port, std::chrono::milliseconds round_trip);
  ~DelayingRelay();
  DelayingRelay(const DelayingRelay&) = delete;
  DelayingRelay& operator=(const DelayingRelay&) = delete;

  std::uint16_t port() const { return port_; }

 private:
  int listener_;
  std::uint16_t port_ = 0;
  std::jthread thread_;
};

}  // namespace tilerace::test
