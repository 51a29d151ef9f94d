// The calls that are under way. A worker notes only addresses, and the
// supervisor looks up their names and lines.
#pragma once

#include "llvm/Support/raw_ostream.h"

#include <array>

namespace plumb {

class Stack {
public:
  /// Safe in a signal handler, after one call outside of it.
  static Stack capture();

  /// Prints a line for each call, innermost first: its address within its file,
  /// a space, and that file. The program's own file is left empty.
  void print(llvm::raw_ostream &os) const;
  std::string str() const;

private:
  std::array<void *, 48> frames{};
  int size = 0;
};

} // namespace plumb
