// Who did what to the IR during a pass, so that a fault that shows only at the
// end can be traced to the pattern, the driver or the pass's own code.
#pragma once

#include "properties/Snapshot.h"
#include "properties/patterns/Attempt.h"

namespace plumb {

class Authors : public PatternObserver {
public:
  void passBegins(StringRef name, Operation *) override;
  void conversionEnds(const ConversionCall &, Operation *scope) override;
  void patternBegins(const Attempt &attempt) override;
  void edited(const Attempt &attempt, const Edit &edit) override;
  void attemptEnds(const Attempt &attempt) override;
  void willDestroy(Operation *op) override;

  /// A verifier may leave a cache in the IR, so this looks at it first.
  void willVerify(Operation *root);
  void forEachMade(Operation *root,
                   function_ref<void(Operation *, const Author &)> visit) const;
  /// `finding` is about IR that is still as the checker saw it.
  void blame(Finding &finding, bool isAfterPass) const;

private:
  enum class Deed : uint8_t {
    /// Created or modified the op, or was applied to it.
    Made,
    /// It was inside an op that the pattern created.
    Carried,
    /// Created it anywhere but right before the op being converted.
    Displaced,
    Moved,
    /// Changed the blocks of its regions.
    Reshaped,
    /// Put ops into its blocks, or took some out.
    Filled,
    /// Replaced one of its operands.
    Fed,
    /// Converted the symbol of this name.
    Declared,
    /// The address may since have gone to another op.
    Destroyed,
  };
  struct Entry {
    const void *subject;
    Deed deed;
    unsigned author;
  };
  using Clue = std::pair<Deed, const void *>;

  const Author *findFirst(ArrayRef<Clue> clues) const;
  const Author *findForInvalid(Operation *op) const;
  const Author *findForDominance(Operation *user, Operation *definer) const;
  bool isAsConversionLeftIt(Operation *op) const;

  StringRef pass;
  std::vector<Author> authors;
  std::vector<Entry> log;
  /// For each attempt under way, its author and where its entries start.
  SmallVector<std::pair<unsigned, size_t>> open;
  std::vector<Snapshot> afterConversions;
  std::optional<Snapshot> beforeVerifier;
  /// Some conversion replaced its own root, so there is no snapshot of it.
  bool lostScope = false;
};

} // namespace plumb
