#include "computer.hpp"

namespace tilerace::test {

Launch Computer::launch(const Words& arguments) const {
  Launch launch{{built_program("tilerace")},
                {"XDG_CONFIG_HOME=" + (home / "config").string(),
                 "XDG_DATA_HOME=" + (home / "data").string(), "TILERACE_SERVER=" + server}};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  launch.environment.insert(launch.environment.end(), environment.begin(), environment.end());
  return launch;
}

Finished Computer::run(const Words& arguments, std::string_view input) const {
  return test::run(launch(arguments), input);
}

std::string Computer::token() const {
  for (const auto& file : std::filesystem::recursive_directory_iterator{home / "data"}) {
    if (file.path().filename().string().starts_with("token-"))
      return word_after(read_file(file), "");
  }
  throw std::runtime_error{"no token was kept"};
}

std::string word_after(const std::string& text, std::string_view lead_in) {
  REQUIRE_THAT(text, mentions(std::string{lead_in}));
  const std::size_t start = text.find(lead_in) + lead_in.size();
  return text.substr(start, text.find_first_of(" :,\n", start) - start);
}

}  // namespace tilerace::test
