// Joins the interface to the real terminal.
#pragma once

#include "client/commands/shell.hpp"
#include "client/screens/ui.hpp"
#include "client/system/terminal.hpp"

namespace tilerace::client {

bool wants_screens(const Options& options);

class FullScreen {
 public:
  FullScreen(Shell& shell, Model& model);

  Ui& ui() { return ui_; }
  Terminal& terminal() { return terminal_; }

  // Draws, then waits for anything at all to happen.
  void show_and_wait(Instant deadline = never);
  // Plays the shell's model until the player quits.
  void run();

 private:
  void deliver_last_requests();

  Shell& shell_;
  Terminal terminal_;
  Ui ui_;
};

}  // namespace tilerace::client
