// Turns IR into the words and positions of a finding.
#pragma once

#include "mlir/IR/Operation.h"
#include "properties/Finding.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using namespace mlir;

inline Position positionOf(LocationAttr location) {
  auto place = location ? location.findInstanceOf<FileLineColLoc>() : nullptr;
  if (!place)
    return {};
  return {place.getFilename().str(), place.getLine(), place.getColumn()};
}

inline std::string nameOf(Operation *op) {
  return op->getName().getStringRef().str();
}

inline Finding findingAt(Operation *op, StringRef property, StringRef kind,
                         std::string message) {
  Finding finding{property.str(),
                  kind.str(),
                  {positionOf(op->getLoc()), std::move(message)},
                  nameOf(op)};
  finding.subject = op;
  return finding;
}

} // namespace plumb
