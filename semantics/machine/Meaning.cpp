#include "semantics/machine/Meaning.h"

#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {

DictionaryAttr defaultPropertiesOf(OperationName name) {
  OwningOpRef<Operation *> blank = Operation::create(
      OperationState(UnknownLoc::get(name.getContext()), name));
  return dyn_cast_if_present<DictionaryAttr>(blank->getPropertiesAsAttribute());
}

bool mentions(Attribute value, StringRef word) {
  return value && StringRef(llvm::to_string(value)).contains(word);
}

Leftovers findLeftovers(Operation *op, DictionaryAttr properties,
                        const Meaning &meaning) {
  Leftovers found;
  for (NamedAttribute attribute :
       properties ? properties.getValue() : ArrayRef<NamedAttribute>()) {
    StringRef name = attribute.getName();
    auto listed = meaning.attributes.find(name);
    Treatment treatment = listed == meaning.attributes.end()
                              ? Treatment::Refused
                              : listed->second;
    if (treatment == Treatment::Consumed || name == "operandSegmentSizes")
      continue;
    if (DictionaryAttr usual = defaultPropertiesOf(op->getName());
        usual && usual.get(name) == attribute.getValue())
      continue;
    if (treatment == Treatment::Refused)
      return {name};
    // An empty set of flags promises nothing.
    found.isTrusted |= !mentions(attribute.getValue(), "<None>");
  }
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef name = attribute.getName();
    if (name.consume_front(unknownPropertyPrefix))
      return {name};
    // Only an attribute with a dialect's prefix is sure to be discardable.
    found.isTrusted |=
        !name.contains('.') && !meaning.attributes.contains(name);
  }
  return found;
}

} // namespace plumb::semantics
