#include "client/screens/ui.hpp"

#include <fmt/core.h>

#include "client/screens/screens.hpp"
#include "client/text/wording.hpp"

namespace tilerace::client {

Model& Screen::model() const {
  return ui_.model();
}

KeyScheme Screen::scheme() const {
  return ui_.settings().keys;
}

Ui::Ui(Model& model, Surroundings surroundings)
    : model_(model), surroundings_(std::move(surroundings)) {
  open(main_menu(*this));
  if (model_.waiting()) open(queue_screen(*this));
  follow_model(nullptr);
}

Ui::~Ui() = default;

void Ui::press(Key pressed) {
  if (too_small_ && direction_of(unshifted(pressed), settings().keys)) return;
  if (dialog_) {
    answer(pressed);
    return;
  }
  Screen& screen = *screens_.back();
  if (!screen.takes_text()) pressed = unshifted(pressed);
  if (screen.press(pressed)) return;
  if (pressed == key::escape) back();
  if (pressed == U'q') quit();
  if (pressed == U'?') open(help_screen(*this));
}

void Ui::answer(Key pressed) {
  const auto choice = std::ranges::find(dialog_->choices, unshifted(pressed),
                                        [](const Choice& offered) { return offered.hint.key; });
  if (choice == dialog_->choices.end()) {
    if (dialog_->field) dialog_->field->press(pressed);
    return;
  }
  const auto act = choice->act;
  const std::string typed = dialog_->field ? dialog_->field->text() : "";
  dialog_.reset();
  if (act) act(typed);
}

void Ui::click(int x, int y) {
  // What was drawn last lies on top.
  Key hit = key::none;
  for (const Hotspot& spot : hotspots_) {
    if (spot.area.contains(x, y)) hit = spot.key;
  }
  if (hit != key::none) press(hit);
}

void Ui::notify(const Event& event) {
  follow_model(&event);
  if (screens_.back()->notify(event)) return;

  const auto* refusal = event.refuses<proto::Hello>();
  if (refusal != nullptr && refusal->code == proto::ErrorCode::bad_credentials) {
    back_to_menu();
    open(sign_in_screen(*this));
    complain("This computer has been signed out. To sign in, type your name and press Tab.");
  } else if (const auto* error = event.as<proto::Error>()) {
    model_.session().connection() == Connection::stopped ? offer_to_reconnect()
                                                         : complain(error->message);
  } else if (const auto* notice = event.as<proto::Notice>()) {
    remark(notice->message, notice->code == proto::NoticeCode::store_failing);
  } else if (const auto* over = event.as<proto::RaceOver>()) {
    if (!model_.room() || model_.room()->race().code != over->code) {
      say(fmt::format("Race {} is over. {}", over->code, headline(*over)));
    }
  }
}

// The server can seat and unseat the player whatever they are looking at.
void Ui::follow_model(const Event* event) {
  const auto* race = event != nullptr ? event->as<proto::Race>() : nullptr;
  if (model_.room() && !room_depth_) {
    unwind_to(1);
    open(room_screen(*this));
    room_depth_ = screens_.size();
  } else if (!model_.room() && room_depth_) {
    back_to_menu();
    if (model_.waiting()) open(queue_screen(*this));
  } else if (race != nullptr && room_depth_ && race->state == proto::RaceState::countdown) {
    unwind_to(*room_depth_);
  }
}

void Ui::offer_to_reconnect() {
  ask({"Disconnected",
       model_.session().problem(),
       {{{"r", "connect again", U'r'}, [this](const std::string&) { model_.reconnect(); }},
        {{"q", "quit", U'q'}, [this](const std::string&) { quit(); }}}});
}

void Ui::open(std::unique_ptr<Screen> screen) {
  dialog_.reset();
  screens_.push_back(std::move(screen));
  screens_.back()->enter();
}

void Ui::open_alone(std::unique_ptr<Screen> screen) {
  open(std::move(screen));
  alone_ = true;
}

void Ui::unwind_to(std::size_t depth) {
  dialog_.reset();
  for (; screens_.size() > depth; screens_.pop_back())
    closed_.push_back(std::move(screens_.back()));
  if (room_depth_ > depth) room_depth_.reset();
}

void Ui::back() {
  if (alone_ && screens_.size() == 2) quit();
  if (screens_.size() == 1) return;
  unwind_to(screens_.size() - 1);
  screens_.back()->enter();
}

void Ui::back_to_menu() {
  unwind_to(1);
  screens_.back()->enter();
}

void Ui::before_sending_password(std::function<void()> act) {
  if (surroundings_.allow_unencrypted || !is_exposed(surroundings_.server)) {
    act();
    return;
  }
  ask(confirmation("Send the password unencrypted?",
                   fmt::format("Anybody between you and {} could read it. Its host may offer a "
                               "tls:// address.",
                               to_string(surroundings_.server)),
                   "send it", std::move(act)));
}

bool Ui::online() {
  if (model_.session().connection() == Connection::stopped) {
    offer_to_reconnect();
  } else if (!model_.session().online()) {
    complain("Not connected. Try again when the server is back.");
  }
  return model_.session().online();
}

void Ui::save(const std::string& file_name, std::string_view bytes) {
  const Outcome saved = create_file(surroundings_.save_folder / file_name, bytes);
  saved ? say("Saved as " + file_name) : complain(saved.error());
}

void Ui::change_settings(const Settings& settings) {
  surroundings_.settings = settings;
  if (const Outcome saved = save_settings(surroundings_.settings_file, settings); !saved) {
    ask({"Changed, but not saved", saved.error(), {{{"Esc", "close", key::escape}}}});
  }
}

void Ui::remark(std::string text, bool bad) {
  remark_ = {std::move(text), bad, model_.now() + remark_time};
}

Frame Ui::draw(int width, int height) {
  closed_.clear();
  const Theme theme = make_theme(settings().theme, surroundings_.display);
  Frame frame{.canvas = {width, height, theme.page, surroundings_.display.unicode},
              .theme = theme,
              .now = model_.now(),
              .effects = settings().effects};
  const Rect all = frame.canvas.area();
  too_small_ = width < min_width || height < min_height;
  if (too_small_) {
    draw_note(frame, all,
              fmt::format("This window is too small. Tilerace needs {}x{}, and has {}x{}.",
                          min_width, min_height, width, height));
  } else {
    Screen& screen = *screens_.back();
    const Rect body{1, 1, width - 2, height - 3};
    draw_header(frame, all.row(0));
    screen.draw(frame, body);
    std::vector<Hint> hints = look_only_ ? std::vector<Hint>{} : screen.hints();
    hints.push_back(screens_.size() > 1 && !look_only_ ? Hint{"Esc", "back", key::escape}
                                                       : Hint{"q", "quit", U'q'});

    frame.canvas.fill(all.row(height - 1), theme.panel);
    if (!dialog_) draw_hints(frame, all.row(height - 1).inset(1, 0), hints, Align::left);
    if (dialog_) dialog_->draw(frame, body);
    draw_status(frame, all.row(height - 2).inset(1, 0));
  }
  hotspots_ = frame.hotspots;
  return frame;
}

void Ui::draw_header(Frame& frame, Rect line) const {
  const Theme& theme = frame.theme;
  const Session& session = model_.session();
  frame.canvas.fill(line, theme.panel);
  line = line.inset(1, 0);

  std::string link = session.connection() == Connection::connecting ? "connecting" : "offline";
  if (session.online()) link = session.ping() ? fmt::format("{} ms", session.ping()->count()) : "";
  const Style link_style = session.online() ? theme.muted : theme.bad;
  line.width -= frame.canvas.write(line, link, link_style, Align::right).width + 2;
  const std::string name = clipped(model_.name().value_or(""), 20);
  line.width -= frame.canvas.write(line, name, theme.text, Align::right).width + 2;
  const Rect brand = frame.canvas.write(line, "Tilerace", theme.accent);
  frame.canvas.write(line.beyond(brand.width + 2), screens_.back()->title(), theme.text);
}

void Ui::draw_status(Frame& frame, Rect line) const {
  std::string text;
  Style style = frame.theme.bad;
  if (model_.session().connection() == Connection::reconnecting) {
    text = "Connection lost. Reconnecting… Keys do nothing meanwhile.";
  } else if (remark_ && frame.now < remark_->until) {
    text = remark_->text;
    if (!remark_->bad) style = frame.theme.accent;
    frame.redraw_by(remark_->until);
  } else if (const auto verdict = model_.verdict(); verdict && !verdict->fair) {
    text = describe(*verdict);
  } else if (model_.store_failing()) {
    text = "The server cannot store anything just now. Play on; results will follow.";
  }
  if (text.empty()) return;
  // A long message grows upward rather than lose its end, which is where the way out is.
  const int rows = std::min(static_cast<int>(wrapped(text, line.width).size()), 6);
  const Rect area{line.x, line.y - rows + 1, line.width, rows};
  frame.canvas.fill(area, frame.theme.page);
  frame.canvas.paragraph(area, text, style, Align::center);
}

}  // namespace tilerace::client
