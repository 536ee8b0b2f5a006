// Stands between a client and a port of the loopback, and cuts the client off when told to.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace tilerace::test {

// It carries one connection at a time. The server is never told that one has ended, as when a
// cable is pulled.
class Relay {
 public:
  struct Cut {
    std::string answer;  // the server's first bytes that hold this are the last to be read
    bool delivered =
        false;  // whether they get through, so that it is the next request that is lost
    bool stays_down = false;  // whether to turn clients away afterwards, until mend()
  };

  explicit Relay(std::uint16_t server_port);
  ~Relay();
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  std::uint16_t port() const { return port_; }
  void plan(Cut cut);
  void mend();
  int cuts();

 private:
  void serve();
  void carry(int client, int server);
  bool is_down();
  std::optional<Cut> take_cut_for(std::string_view answer);

  std::uint16_t server_port_;
  std::uint16_t port_ = 0;
  int listener_;
  std::vector<int> server_sides_;

  std::mutex mutex_;
  std::optional<Cut> plan_;
  bool down_ = false;
  int cuts_ = 0;

  std::thread thread_;
};

}  // namespace tilerace::test
