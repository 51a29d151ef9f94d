// Finds the pairs of dumps that show what one pass did.
//
// A dump before a pass pairs with the next one of its op, and a dump after a
// pass with the one before. A dump of one function takes its callees from the
// last dump of the module, and the next dump of that is held against both.
#pragma once

#include "fuzz/supervisor/dumps/Dump.h"
#include "fuzz/supervisor/dumps/ModuleText.h"

#include <map>

namespace plumb {

/// Two modules, and the pass between them.
struct PassRun {
  DumpHeader pass;
  std::string before, after;
  /// The dump that `after` comes from, without its text.
  Dump outcome;
  /// The printer has turned to the generic form, as it does for invalid IR.
  bool turnedGeneric = false;
  /// A module has been put together from several dumps.
  bool isPieced = false;
};

class Neighbours {
public:
  Neighbours(function_ref<void(PassRun)> compare,
             function_ref<void(Remark)> note)
      : compare(compare), note(note) {}

  void add(Dump dump);
  /// At the end of a compilation.
  void finish();

private:
  struct Version {
    Dump dump;
    bool isGeneric = false;
  };
  void addModule(Dump dump, const OpHead &head);
  void addFunction(Dump dump, const OpHead &head);
  /// For a pass on the module that only dumps of its functions follow.
  void settleModulePass();
  /// The function with its callees, as far as those are known.
  std::string complete(const std::string &function, StringRef symbol);
  void pair(const DumpHeader &pass, const Version &old, std::string before,
            const Version &now, std::string after, bool isPieced);

  function_ref<void(PassRun)> compare;
  function_ref<void(Remark)> note;

  /// The last dump of the module, and that with all later dumps put in.
  std::optional<Version> module;
  std::optional<ModuleText> current;
  /// By their symbol: the first and the last dump of each function since then.
  std::map<std::string, Version> firsts, lasts;
};

} // namespace plumb
