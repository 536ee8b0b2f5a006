// Plain mode: plays the shell's game, room or queue by lines of text, until the input ends.
#pragma once

#include "client/commands/shell.hpp"

namespace tilerace::client {

void play_plainly(Shell& shell);

}  // namespace tilerace::client
