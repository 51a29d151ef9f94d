// Compares what two runs show the world at one event, and then at the next:
// values, the memory that those lead to, and who owns that memory.
#pragma once

#include "semantics/refinement/Spelling.h"
#include "semantics/refinement/Witness.h"

namespace plumb::semantics {

class EventComparison {
public:
  EventComparison(Machine &input, Machine &output)
      : input(input), output(output) {}

  /// The two are the same call, or both are returns.
  void compare(size_t index);
  /// Records a difference. `describe` is called for the first that is certain.
  void note(const Term &condition, function_ref<Witness()> describe);

  Term differs;
  Witness witness;
  bool isUndecided = false;
  /// The runs may be out of step, so no difference is certain.
  bool isLenient = false;

  uint64_t spent = 0;
  /// There were more elements than it could compare.
  bool isTooLarge = false;

private:
  /// A buffer that the input has allocated and shown, and the output's for it.
  struct Exposure {
    Strided before, after;
    std::string name;
  };
  /// Bytes in the two runs. Without an element, they are the whole object.
  struct Range {
    Address before, after;
    int64_t low, high;
    const Form *element;
  };
  /// Makes a witness for a difference at that offset in a range.
  using Describe = function_ref<Witness(int64_t offset, const Scalar &,
                                        const Lane &, const Lane &)>;

  void compareLanes(const Lane &before, const Lane &after, const Scalar &scalar,
                    function_ref<Witness()> describe);
  void comparePointers(const Lane &before, const Lane &after,
                       function_ref<Witness()> describe);
  /// Returns whether the elements are to be compared.
  bool compareSizes(const TensorSample &before, const Observation &after);
  /// All the elements of one value, after a run as bytecode.
  void compareArrays(size_t value);
  /// As `compareRange`, for two buffers that have arrays.
  void compareWords(const Range &range,
                    function_ref<void(int64_t)> compareElement);
  void compareLeaks();
  void compareMemRefs(const Observation &before, const Observation &after);
  /// Whether the output's object may stand for the input's, so that their
  /// contents are to be compared.
  bool matchObjects(Address before, Address after, bool mayCopy);
  void compareElements(const Strided &before, const Strided &after,
                       function_ref<Witness(size_t lane)> describe);
  void compareRange(const Range &range, Describe describe);
  void compareMemory(const Range &range, const std::string &name);
  void compareExposure(const Exposure &exposure);
  void compareOutside(ObjectId object);

  /// The buffer as it is at the present event.
  const Buffer &bufferOf(ObjectId object, bool isOutput);
  bool spend(uint64_t steps);
  bool isEnd() const { return old->kind == Event::End; }
  Witness describeValues(size_t lane);
  /// Of many results, keeps only the one that differs.
  Witness focusOn(size_t port, Witness found) const;
  /// Words a difference, such as "returned a, and now returns b".
  void noteHandover(const Twine &before, const Twine &after);

  Machine &input, &output;
  size_t index = 0;
  const Event *old = nullptr, *now = nullptr;
  std::map<ObjectId, Buffer> untouched;

  /// For each of the input's own objects, where the output has its start.
  DenseMap<ObjectId, Address> partners;
  DenseSet<ObjectId> matched;
  /// The objects that declarations have seen, and those that this event shows.
  std::map<ObjectId, Exposure> exposed;
  SmallVector<Exposure, 0> pending;
  DenseSet<std::pair<ObjectId, ObjectId>> visited;
};

} // namespace plumb::semantics
