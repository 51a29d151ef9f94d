#include "properties/ir/RoundTrip.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

#include <set>

namespace plumb {

static bool saysNothing(Attribute attribute) {
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    return llvm::all_of(list, saysNothing);
  if (auto number = dyn_cast<IntegerAttr>(attribute))
    return number.getValue().isZero();
  if (auto numbers = dyn_cast<DenseArrayAttr>(attribute))
    return numbers.empty();
  std::string text = llvm::to_string(attribute);
  return text == "{}" || text == "\"\"" ||
         StringRef(text).ends_with_insensitive("none>");
}

/// The parser gives each resource a new name, and locations are not printed.
static bool isBeyondPrint(Attribute attribute) {
  return attribute
      .walk([](Attribute part) {
        return WalkResult(failure(isa<LocationAttr, DenseResourceElementsAttr,
                                      AffineMapAttr, IntegerSetAttr>(part)));
      })
      .wasInterrupted();
}

static bool hasAffineOperands(Operation *op) {
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute named) {
    return isa<AffineMapAttr, IntegerSetAttr>(named.getValue());
  });
}

/// A syntax that has a place for other numbers has left this one out as its
/// default.
static bool isDefault(Operation *op, NamedAttribute named) {
  auto number = dyn_cast<IntegerAttr>(named.getValue());
  if (!number || !op->getInherentAttr(named.getName()))
    return false;
  auto print = [&] {
    std::string text;
    llvm::raw_string_ostream os(text);
    op->print(os,
              OpPrintingFlags().assumeVerified().useLocalScope().skipRegions());
    return text;
  };
  std::string usual = print();
  op->setAttr(named.getName(),
              IntegerAttr::get(number.getType(), number.getValue() - 1));
  bool hasPlace = print() != usual;
  op->setAttr(named.getName(),
              IntegerAttr::get(number.getType(), number.getValue() + 1));
  hasPlace |= op->hasAttr(named.getName()) && print() != usual;
  op->setAttr(named.getName(), number);
  return hasPlace;
}

/// A syntax may write a constant operand as a number, which then comes back as
/// an attribute.
static bool hasAbsorbedConstants(Operation *before, Operation *after) {
  auto countVariables = [](Operation *op) {
    return llvm::count_if(op->getOperands(), [](Value value) {
      return !matchPattern(value, m_Constant());
    });
  };
  return after->getNumOperands() < before->getNumOperands() &&
         countVariables(before) == countVariables(after) &&
         before->getAttrDictionary() != after->getAttrDictionary();
}

namespace {
class Comparison {
public:
  void compare(Operation *before, Operation *after) {
    if (!pairUp(before, after))
      return;
    for (auto [old, op] : pairs) {
      if (hasAbsorbedConstants(old, op))
        continue;
      compareAttributes(old, op);
      if (!hasAffineOperands(old) &&
          !llvm::equal(old->getOperands(), op->getOperands(),
                       [&](Value was, Value is) { return twins[was] == is; }))
        report({LostInPrint::Operands, refTo(old)});
    }
  }

  Verdict verdict;

private:
  void report(LostInPrint lost) {
    if (reported.emplace(lost.loss, lost.op.name, lost.detail).second)
      verdict.violations.emplace_back(std::move(lost));
  }

  bool pairUp(Operation *owner, ValueRange before, ValueRange after) {
    if (before.size() != after.size())
      return false;
    for (auto [was, is] : llvm::zip(before, after)) {
      twins[was] = is;
      if (was.getType() != is.getType() &&
          llvm::to_string(was.getType()) != llvm::to_string(is.getType()))
        report({LostInPrint::Types, refTo(owner), "",
                llvm::to_string(was.getType()), llvm::to_string(is.getType())});
    }
    return true;
  }

  bool pairUp(Operation *before, Operation *after) {
    pairs.emplace_back(before, after);
    auto pairUpBlocks = [&](Block &old, Block &block) {
      return pairUp(before, old.getArguments(), block.getArguments()) &&
             llvm::equal(old, block, [&](Operation &was, Operation &is) {
               return pairUp(&was, &is);
             });
    };
    // It is the syntax of the op around it that has left this one out.
    if (before->getName() != after->getName())
      return false;
    size_t known = verdict.violations.size();
    if (pairUp(before, before->getResults(), after->getResults()) &&
        llvm::equal(before->getRegions(), after->getRegions(),
                    [&](Region &old, Region &region) {
                      return llvm::equal(old, region, pairUpBlocks);
                    }))
      return true;
    if (verdict.violations.size() == known)
      report({LostInPrint::Op, refTo(before)});
    return false;
  }

  void compareAttributes(Operation *before, Operation *after) {
    DictionaryAttr olds = before->getAttrDictionary(),
                   news = after->getAttrDictionary();
    if (olds == news)
      return;
    for (NamedAttribute old : olds) {
      Attribute was = old.getValue(), is = news.get(old.getName());
      // Each distinct attribute is made anew, and prints as it did.
      if (was == is || isBeyondPrint(was) ||
          (saysNothing(was) && (!is || saysNothing(is))) ||
          (is && llvm::to_string(was) == llvm::to_string(is)) ||
          (!is && isDefault(before, old)) ||
          (old.getName() == "operandSegmentSizes" && hasAffineOperands(before)))
        continue;
      report({LostInPrint::Attribute, refTo(before), old.getName().str(),
              llvm::to_string(was), is ? llvm::to_string(is) : "nothing"});
    }
  }

  std::vector<std::pair<Operation *, Operation *>> pairs;
  DenseMap<Value, Value> twins;
  std::set<std::tuple<LostInPrint::Loss, std::string, std::string>> reported;
};
} // namespace

/// The last op that begins on that line or before it.
static Operation *findOpAt(unsigned line, const AsmState::LocationMap &places,
                           Operation *root) {
  Operation *found = root;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto place = places.find(op);
        place != places.end() && place->second.first <= line)
      found = op;
  });
  return found;
}

Verdict checkRoundTrip(Operation *root) {
  MLIRContext *context = root->getContext();
  std::string text;
  llvm::raw_string_ostream os(text);
  AsmState::LocationMap places;
  AsmState state(root,
                 OpPrintingFlags()
                     .assumeVerified()
                     .printGenericOpForm(false)
                     .enableDebugInfo(false)
                     .elideLargeElementsAttrs(INT64_MAX),
                 &places);
  root->print(os, state);

  std::optional<LostInPrint> error;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (error || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
    unsigned line = place ? place.getLine() : 0;
    SmallVector<StringRef> lines;
    StringRef(text).split(lines, '\n');
    error = {LostInPrint::Unreadable, refTo(findOpAt(line, places, root)),
             diagnostic.str(),
             line - 1 < lines.size() ? lines[line - 1].trim().str() : ""};
  });
  Block parsed;
  if (failed(parseSourceString(
          text, &parsed, ParserConfig(context, /*verifyAfterParse=*/false))))
    return {
        {error.value_or(LostInPrint{LostInPrint::Unreadable, refTo(root)})}};
  Comparison comparison;
  comparison.compare(root, &parsed.front());
  return std::move(comparison.verdict);
}

} // namespace plumb
