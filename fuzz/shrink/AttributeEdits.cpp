// Edits that drop attributes and their parts. That covers a scenario's plan and
// its steps.
#include "fuzz/shrink/Edits.h"

#include "generators/scenario/Step.h"

namespace plumb::shrink {

using Setter = function_ref<void(Attribute)>;

static bool offerSimplerStep(Edits &edits, StringAttr text, Setter set) {
  std::optional<scn::Step> step = scn::Step::parse(text);
  auto offer = [&](scn::Step simpler) {
    return edits.offer(
        [&] { set(StringAttr::get(text.getContext(), simpler.str())); });
  };
  return step && (offer({step->action, {}, step->isTry}) ||
                  offer({scn::Action::Replace, step->converter, step->isTry}));
}

/// `set` puts a new value in the place of `attribute`.
static bool offerParts(Edits &edits, Attribute attribute, Setter set) {
  MLIRContext *context = attribute.getContext();
  if (auto text = dyn_cast<StringAttr>(attribute))
    return offerSimplerStep(edits, text, set);
  if (auto array = dyn_cast<ArrayAttr>(attribute)) {
    for (size_t index : llvm::seq(array.size())) {
      auto setElement = [&](Attribute value) {
        SmallVector<Attribute> elements(array.getValue());
        elements[index] = value;
        llvm::erase(elements, nullptr);
        set(ArrayAttr::get(context, elements));
      };
      if (edits.offer([&] { setElement(nullptr); }) ||
          offerParts(edits, array[index], setElement))
        return true;
    }
  }
  if (auto dictionary = dyn_cast<DictionaryAttr>(attribute)) {
    for (NamedAttribute field : dictionary) {
      auto setField = [&](Attribute value) {
        NamedAttrList fields(dictionary);
        if (value)
          fields.set(field.getName(), value);
        else
          fields.erase(field.getName());
        set(fields.getDictionary(context));
      };
      // Without this one, the case would claim to be within stock's contract.
      if (field.getName() != "beyond_stock" && (edits.offer([&] {
            setField(nullptr);
          }) || offerParts(edits, field.getValue(), setField)))
        return true;
    }
  }
  return false;
}

void offerToDropAttributes(Edits &edits) {
  for (Operation *op :
       llvm::concat<Operation *const>(edits.ops, ArrayRef(edits.root)))
    for (NamedAttribute named : op->getAttrDictionary())
      if (edits.offer([&] { op->removeAttr(named.getName()); }) ||
          offerParts(edits, named.getValue(), [&](Attribute value) {
            op->setAttr(named.getName(), value);
          }))
        return;
}

} // namespace plumb::shrink
