// Users' text on its way to people.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

namespace plumb {

/// JSON must be UTF-8, and paths and diagnostics need not be.
inline std::string asUtf8(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

/// Turns each control character but newline and tab into '?'.
std::string printable(StringRef text);

/// Does that to all that is written to it. Its own colours get through.
class TerminalStream : public raw_ostream {
public:
  explicit TerminalStream(raw_ostream &terminal)
      : raw_ostream(/*unbuffered=*/true), terminal(terminal) {}
  ~TerminalStream() override { passOn().flush(); }

  bool has_colors() const override { return terminal.has_colors(); }
  raw_ostream &changeColor(Colors colour, bool bold, bool background) override {
    passOn().changeColor(colour, bold, background);
    return *this;
  }
  raw_ostream &resetColor() override {
    passOn().resetColor();
    return *this;
  }

private:
  // A character may come in several pieces.
  void write_impl(const char *bytes, size_t size) override {
    pending.append(bytes, size);
  }
  uint64_t current_pos() const override {
    return terminal.tell() + pending.size();
  }
  raw_ostream &passOn() {
    return terminal << printable(std::exchange(pending, {}));
  }

  raw_ostream &terminal;
  std::string pending;
};

} // namespace plumb
