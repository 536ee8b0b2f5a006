// A program that a test runs. It is killed when it goes out of scope, or when the test dies.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace tilerace::test {

// Every wait throws after this long. It is generous, since only a test that fails ever feels it.
inline constexpr std::chrono::seconds patience{60};

struct Launch {
  std::vector<std::string> arguments;    // the first is the program's path
  std::vector<std::string> environment;  // NAME=VALUE, over the test's own less its TILERACE_*
  bool unprivileged = false;             // if the test is root, run as `nobody`
};

struct Finished {
  int status = 0;  // the exit code, or 128 plus the signal that ended it
  std::string out;
  std::string err;
};

class ChildProcess {
 public:
  enum class Stream : std::uint8_t { out, err };

  explicit ChildProcess(const Launch& launch);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  pid_t pid() const { return pid_; }
  void signal(int number) const;

  // False if the program no longer reads.
  bool write(std::string_view input) const;
  void close_input();

  // The next whole line, without its ending. Nothing once the stream has ended.
  std::optional<std::string> read_line(Stream stream);
  // Reads lines up to one that holds `words`, and returns that. Throws if none does.
  std::string await_line(Stream stream, std::string_view words);
  // Closes the input and waits for the end. The output includes what has been read already.
  Finished wait();

 private:
  struct Output {
    int pipe = -1;
    std::string text;
    std::size_t consumed = 0;
  };

  void read_some();

  pid_t pid_ = -1;
  int input_ = -1;
  Output out_;
  Output err_;
  std::optional<int> status_;
};

Finished run(const Launch& launch, std::string_view input = {});

// Looks along PATH, and in the sbin folders.
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace tilerace::test
