// Edits that drop attributes and their parts.
#include "generators/shrink/Edits.h"

#include "generators/shrink/DialectEdits.h"

namespace plumb::shrink {

using Setter = function_ref<void(Attribute)>;

/// `set` puts a new value in the place of `attribute`.
static bool offerParts(Edits &edits, const DialectEdits *dialect,
                       Attribute attribute, Setter set) {
  MLIRContext *context = attribute.getContext();
  if (dialect)
    for (Attribute simpler : dialect->simplify(attribute))
      if (edits.offer([&] { set(simpler); }))
        return true;
  if (auto array = dyn_cast<ArrayAttr>(attribute)) {
    for (size_t index : llvm::seq(array.size())) {
      auto setElement = [&](Attribute value) {
        SmallVector<Attribute> elements(array.getValue());
        elements[index] = value;
        llvm::erase(elements, nullptr);
        set(ArrayAttr::get(context, elements));
      };
      if (edits.offer([&] { setElement(nullptr); }) ||
          offerParts(edits, dialect, array[index], setElement))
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
      if (dialect && dialect->mustKeep(field.getName()))
        continue;
      if (edits.offer([&] { setField(nullptr); }) ||
          offerParts(edits, dialect, field.getValue(), setField))
        return true;
    }
  }
  return false;
}

void offerToDropAttributes(Edits &edits) {
  for (Operation *op :
       llvm::concat<Operation *const>(edits.ops, ArrayRef(edits.root)))
    for (NamedAttribute named : op->getAttrDictionary()) {
      Dialect *owner = named.getNameDialect();
      if (edits.offer([&] { op->removeAttr(named.getName()); }) ||
          offerParts(
              edits, owner ? DialectEdits::of(owner) : DialectEdits::of(op),
              named.getValue(),
              [&](Attribute value) { op->setAttr(named.getName(), value); }))
        return;
    }
}

} // namespace plumb::shrink
