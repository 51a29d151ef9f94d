// Reads what MLIR's --mlir-print-ir-* flags write, one dump at a time.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "properties/findings/Place.h"

namespace plumb {

struct DumpHeader {
  Position position = {};
  bool isAfter = false, hasFailed = false;
  /// The pass's flag, and any options with their braces.
  std::string pass = {}, options = {};
  /// The op that the pass runs on, and its symbol, unless that is the module.
  std::string anchor = {}, symbol = {};
};

struct Dump {
  DumpHeader header = {};
  std::string text = {};
  /// The last error that the log has since the dump before.
  std::string error = {};
  /// Other output stood in the middle of it, or its end is missing.
  bool isDamaged = false;
  /// Since the dump before, the tool has printed a result, and so is done with
  /// that input.
  bool followsResult = false;
};

/// For a log, or for a folder of --mlir-print-ir-tree-dir. It stops when `take`
/// returns false.
Error readDumps(const std::string &path, function_ref<bool(Dump)> take);

} // namespace plumb
