#include "tests/support/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tilerace::test {
namespace {

constexpr uid_t nobody = 65534;

void require_success(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

std::vector<std::string> environment_of(const Launch& launch) {
  std::vector<std::string> variables = launch.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string_view name = variable.substr(0, variable.find('=') + 1);
    bool hidden = name.starts_with("TILERACE_");
    for (const std::string& own : launch.environment) hidden = hidden || own.starts_with(name);
    if (!hidden) variables.emplace_back(variable);
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void become(char** arguments, char** environment, bool unprivileged) {
  constexpr int cannot_run = 127;
  // Opened first, since `nobody` may not be let into the folder that the program is in.
  const int program = unprivileged ? ::open(arguments[0], O_RDONLY) : -1;
  if (unprivileged && ::geteuid() == 0 && (::setgid(nobody) != 0 || ::setuid(nobody) != 0)) {
    ::_exit(cannot_run);
  }
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::execve(arguments[0], arguments, environment);
  ::fexecve(program, arguments, environment);
  ::_exit(cannot_run);
}

void close_once(int& descriptor) {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) {
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> environment = environment_of(launch);
  std::vector<char*> argv = pointers_to(arguments);
  std::vector<char*> envp = pointers_to(environment);

  // The input is a socket, which unlike a pipe can be written without the risk of SIGPIPE.
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  std::array<int, 2> err{};
  require_success(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, in.data()) == 0,
                  "socketpair");
  require_success(::pipe2(out.data(), O_CLOEXEC) == 0 && ::pipe2(err.data(), O_CLOEXEC) == 0,
                  "pipe2");
  pid_ = ::fork();
  require_success(pid_ >= 0, "fork");
  if (pid_ == 0) {
    ::dup2(in[0], STDIN_FILENO);
    ::dup2(out[1], STDOUT_FILENO);
    ::dup2(err[1], STDERR_FILENO);
    become(argv.data(), envp.data(), launch.unprivileged);
  }
  for (const int theirs : {in[0], out[1], err[1]}) ::close(theirs);
  input_ = in[1];
  out_.pipe = out[0];
  err_.pipe = err[0];
}

ChildProcess::~ChildProcess() {
  if (!status_) {
    signal(SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }
  close_once(input_);
  close_once(out_.pipe);
  close_once(err_.pipe);
}

void ChildProcess::signal(int number) const {
  if (!status_) ::kill(pid_, number);
}

bool ChildProcess::write(std::string_view input) const {
  return ::send(input_, input.data(), input.size(), MSG_NOSIGNAL) == std::ssize(input);
}

void ChildProcess::close_input() {
  close_once(input_);
}

std::optional<std::string> ChildProcess::read_line(Stream stream) {
  Output& output = stream == Stream::out ? out_ : err_;
  while (true) {
    if (const auto end = output.text.find('\n', output.consumed); end != std::string::npos) {
      const std::size_t begin = std::exchange(output.consumed, end + 1);
      return output.text.substr(begin, end - begin);
    }
    if (output.pipe < 0) return std::nullopt;
    read_some();
  }
}

std::string ChildProcess::await_line(Stream stream, std::string_view words) {
  while (const auto line = read_line(stream)) {
    if (line->find(words) != std::string::npos) return *line;
  }
  throw std::runtime_error{"the program never said \"" + std::string{words} + "\", only:\n" +
                           out_.text + err_.text};
}

Finished ChildProcess::wait() {
  close_input();
  while (out_.pipe >= 0 || err_.pipe >= 0) read_some();
  if (!status_) {
    int status = 0;
    require_success(::waitpid(pid_, &status, 0) == pid_, "waitpid");
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return {*status_, out_.text, err_.text};
}

void ChildProcess::read_some() {
  const std::array outputs{&out_, &err_};
  std::array watched{pollfd{out_.pipe, POLLIN, 0}, pollfd{err_.pipe, POLLIN, 0}};
  if (::poll(watched.data(), watched.size(), std::chrono::milliseconds{patience}.count()) == 0) {
    throw std::runtime_error{"the program fell silent after:\n" + out_.text + err_.text};
  }
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    if (watched[index].revents == 0) continue;
    std::array<char, 16384> buffer{};
    const ssize_t count = ::read(outputs[index]->pipe, buffer.data(), buffer.size());
    if (count > 0) {
      outputs[index]->text.append(buffer.data(), count);
    } else {
      close_once(outputs[index]->pipe);
    }
  }
}

Finished run(const Launch& launch, std::string_view input) {
  ChildProcess child{launch};
  child.write(input);
  return child.wait();
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders{std::string{path != nullptr ? path : ""} + ":/usr/sbin:/sbin"};
  for (std::string folder; std::getline(folders, folder, ':');) {
    auto program = std::filesystem::path{folder} / name;
    if (::access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

}  // namespace tilerace::test
