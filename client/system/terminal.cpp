#include "client/system/terminal.hpp"

#include <clocale>
#include <stdexcept>

#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/system/console.hpp"

// Last, since it defines hundreds of macros such as `lines` and `bell`.
#include <term.h>

namespace tilerace::client {
namespace {

constexpr int escape_delay_ms = 40;

Key key_of_function(wint_t code) {
  switch (code) {
    case KEY_LEFT:
    case KEY_SLEFT: return key::left;
    case KEY_RIGHT:
    case KEY_SRIGHT: return key::right;
    case KEY_UP:
    case KEY_SR: return key::up;
    case KEY_DOWN:
    case KEY_SF: return key::down;
    case KEY_PPAGE: return key::page_up;
    case KEY_NPAGE: return key::page_down;
    case KEY_HOME: return key::home;
    case KEY_END: return key::end;
    case KEY_ENTER: return key::enter;
    case KEY_BACKSPACE: return key::backspace;
    default: return key::none;
  }
}

// Curses passes on a sequence that it does not know as Esc and more characters. Taken as such, an
// arrow key in a form that its table lacks would dismiss a dialog.
Key key_after_escape() {
  wint_t next = 0;
  const int kind = get_wch(&next);
  if (kind == ERR) return key::escape;
  if (kind == KEY_CODE_YES || (next != '[' && next != 'O')) {
    kind == KEY_CODE_YES ? ungetch(static_cast<int>(next)) : unget_wch(static_cast<wchar_t>(next));
    return key::escape;
  }
  while (get_wch(&next) == OK && next < '@') continue;
  const std::size_t arrow = std::u32string_view{U"DCAB"}.find(next);
  return arrow == std::u32string_view::npos ? key::none : key::left + static_cast<Key>(arrow);
}

std::optional<Input> mouse_input() {
  MEVENT event{};
  if (getmouse(&event) != OK) return std::nullopt;
  if ((event.bstate & BUTTON1_PRESSED) != 0) return Input{.x = event.x, .y = event.y};
  if ((event.bstate & BUTTON4_PRESSED) != 0) return Input{key::wheel_up};
  if ((event.bstate & BUTTON5_PRESSED) != 0) return Input{key::wheel_down};
  return std::nullopt;
}

}  // namespace

struct Terminal::State {
  struct EndScreen {
    void operator()(SCREEN* ended) const {
      endwin();
      delscreen(ended);
    }
  };

  std::unique_ptr<SCREEN, EndScreen> screen;
  bool colored = false;
  WINDOW* window = nullptr;
};

bool Terminal::available() {
  int status = 0;
  if (!input_is_terminal() || !output_is_terminal()) return false;
  const bool can_draw =
      setupterm(nullptr, STDOUT_FILENO, &status) == OK && cursor_address != nullptr;
  if (cur_term != nullptr) del_curterm(cur_term);
  return can_draw;
}

Terminal::Terminal() : state_(std::make_unique<State>()) {
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  // Curses handles Ctrl-Z itself. The other signals are the loop's, which unwinds to our
  // destructor.
  state_->screen.reset(newterm(nullptr, stdout, stdin));
  if (!state_->screen) throw std::runtime_error{"Cannot draw on this terminal. Use --plain."};
  state_->window = stdscr;
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(escape_delay_ms);
  typeahead(-1);
  mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, nullptr);
  mouseinterval(0);
  state_->colored = environment("NO_COLOR").empty() && has_colors() && start_color() == OK;
  if (state_->colored) use_default_colors();
}

Terminal::~Terminal() = default;

Display Terminal::display() const {
  // A direct-colour terminal reads the numbers past 7 as red, green and blue.
  const int palette = COLORS > 256 ? 8 : COLORS;
  const std::string colors = environment("COLORFGBG");
  return {.colors = state_->colored ? palette : 0,
          .unicode = std::string_view{nl_langinfo(CODESET)} == "UTF-8",
          .light = colors.ends_with(";15") || colors.ends_with(";7")};
}

void Terminal::resize() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
    resize_term(size.ws_row, size.ws_col);
  }
  clearok(state_->window, true);
}

Rect Terminal::area() const {
  return {0, 0, getmaxx(state_->window), getmaxy(state_->window)};
}

std::optional<Input> Terminal::read() {
  wint_t code = 0;
  for (int kind = 0; (kind = wget_wch(state_->window, &code)) != ERR;) {
    if (kind == KEY_CODE_YES && code == KEY_MOUSE) {
      if (const auto input = mouse_input()) return input;
      continue;
    }
    Key pressed = kind == KEY_CODE_YES ? key_of_function(code) : Key{code};
    if (pressed == key::escape) pressed = key_after_escape();
    if (pressed == U'\b') pressed = key::backspace;
    if (pressed != key::none) return Input{pressed};
  }
  return std::nullopt;
}

bool Terminal::hung_up() {
  pollfd input{.fd = STDIN_FILENO};
  return ::poll(&input, 1, 0) > 0;
}

void Terminal::show(const Canvas& canvas) {
  for (int y = 0; y < canvas.area().height; ++y) {
    for (int x = 0; x < canvas.area().width; ++x) {
      const auto& [text, style] = canvas.at(x, y);
      if (text.empty()) continue;
      const attr_t attributes = (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0);
      int pair = state_->colored ? std::max(alloc_pair(style.ink, style.paper), 0) : 0;
      const std::wstring wide{text.begin(), text.end()};
      cchar_t glyph{};
      setcchar(&glyph, wide.c_str(), attributes, 0, &pair);
      mvwadd_wch(state_->window, y, x, &glyph);
    }
  }
  wrefresh(state_->window);
}

void Terminal::ring() {
  beep();
}

}  // namespace tilerace::client
