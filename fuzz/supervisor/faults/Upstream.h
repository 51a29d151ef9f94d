// Tells the faults of MLIR's own code from those of a team's.
#pragma once

#include "fuzz/supervisor/faults/KnownList.h"

namespace plumb {

class Upstream {
public:
  /// `corpus` is the bundled one.
  static Expected<Upstream> read(const std::string &corpus);

  /// The bundled case of the same fault, such as
  /// "passes/maximum-of-zeros.mlir". Empty if there is none.
  std::string findCase(const Sighting &seen, const Diagnosis &found) const;
  /// Whether it is a breach without an effect, in a pattern or a folder of
  /// MLIR's.
  bool isHarmless(const Diagnosis &found, const Case &testCase) const;

  /// The tool has no code but MLIR's, unless a flag loads some.
  bool isWholeTool = false;
  /// The tool holds MLIR's code in its own file.
  bool isStaticTool = false;

private:
  /// The tests in this list are the cases of the corpus.
  KnownList faults;
  /// In a static tool, only their names tell that they are MLIR's.
  std::vector<std::string> stepsWithWarnings, dialects;
};

} // namespace plumb
