// A player's computer: a scratch home, from which the real client is run against one server.
#pragma once

#include "tests/support/mentions.hpp"
#include "tests/support/running_server.hpp"

namespace tilerace::test {

using Words = std::vector<std::string>;

struct Computer {
  Launch launch(const Words& arguments) const;
  Finished run(const Words& arguments, std::string_view input = {}) const;
  // That of the only player who has played here.
  std::string token() const;

  std::string server;
  Words environment;
  ScratchFolder home;
};

// The word that follows the first `lead_in` in `text`.
std::string word_after(const std::string& text, std::string_view lead_in);

}  // namespace tilerace::test
