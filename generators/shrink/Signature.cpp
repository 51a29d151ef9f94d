#include "generators/shrink/Signature.h"

#include "generators/shrink/Spelling.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::shrink {

bool isFunction(Operation *op) {
  if (!op->isRegistered())
    return op->hasAttr(SymbolTable::getSymbolAttrName()) &&
           op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock() &&
           op->getRegion(0).front().mightHaveTerminator() &&
           !op->getRegion(0).front().back().hasAttr(
               SymbolTable::getSymbolAttrName());
  return isa<FunctionOpInterface>(op) ||
         (isa<SymbolOpInterface>(op) &&
          op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
          op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock() &&
          op->getRegion(0).front().mightHaveTerminator());
}

bool Signature::readPorts(Type type) {
  Block &body = op->getRegion(0).front();
  std::array<TypeRange, 2> wanted{body.getArgumentTypes(),
                                  body.back().getOperandTypes()};
  if (auto builtin = dyn_cast<FunctionType>(type)) {
    for (bool isResult : {false, true})
      for (Type each : wanted[isResult])
        ports.push_back({isResult, "", each});
    labels = {"", ""};
    return llvm::equal(builtin.getInputs(), wanted[0]) &&
           llvm::equal(builtin.getResults(), wanted[1]);
  }
  std::string text = llvm::to_string(type);
  SmallVector<StringRef> entries = parametersIn(text);
  if (entries.empty() || entries.size() != wanted[0].size() + wanted[1].size())
    return false;
  head = text.substr(0, text.find('<') + 1);
  // The first word of an entry gives its direction.
  auto readWith = [&](bool startsWithResult) {
    std::array<TypeRange, 2> left = wanted;
    ports.clear();
    labels = {};
    for (StringRef entry : entries) {
      bool isResult = startsWithResult ==
                      (entry.split(' ').first == entries[0].split(' ').first);
      TypeRange &types = left[isResult];
      if (types.empty() || !entry.consume_back(llvm::to_string(types.front())))
        return false;
      ports.push_back({isResult, entry.str(), types.front()});
      labels[isResult] = entry.str();
      types = types.drop_front();
    }
    return true;
  };
  if (!readWith(false) && !readWith(true))
    return false;
  // With no argument to go by, "out" suggests "in", and "output" "input".
  if (std::string result = labels[1].value_or("");
      !labels[0] && result.starts_with("out"))
    labels[0] = "in" + result.substr(3);
  return true;
}

std::optional<Signature> Signature::of(Operation *op) {
  if (isa<FunctionOpInterface>(op))
    return Signature(op);
  if (!isFunction(op))
    return std::nullopt;
  for (NamedAttribute named : op->getAttrDictionary())
    if (auto held = dyn_cast<TypeAttr>(named.getValue())) {
      Signature signature(op);
      signature.attribute = named.getName();
      if (signature.readPorts(held.getValue()))
        return signature;
    }
  return std::nullopt;
}

unsigned Signature::numResults() const {
  auto known = dyn_cast<FunctionOpInterface>(op);
  return known ? known.getNumResults()
               : llvm::count_if(ports, std::mem_fn(&Port::isResult));
}

unsigned Signature::numArguments() const {
  auto known = dyn_cast<FunctionOpInterface>(op);
  return known ? known.getNumArguments() : ports.size() - numResults();
}

LogicalResult Signature::store(std::vector<Port> edited) {
  std::array<SmallVector<Type>, 2> types;
  SmallVector<std::string> entries;
  for (const Port &port : edited) {
    types[port.isResult].push_back(port.type);
    entries.push_back(port.label + llvm::to_string(port.type));
  }
  Type type =
      head.empty()
          ? FunctionType::get(op->getContext(), types[0], types[1])
          : parseType(head + llvm::join(entries, ", ") + ">", op->getContext());
  if (!type)
    return failure();
  op->setAttr(attribute, TypeAttr::get(type));
  ports = std::move(edited);
  return success();
}

void Signature::editLists(
    bool isResult, size_t port, size_t index,
    function_ref<void(SmallVector<Attribute> &, size_t)> edit) {
  for (NamedAttribute named : op->getAttrDictionary()) {
    auto list = dyn_cast<ArrayAttr>(named.getValue());
    if (!list || list.empty())
      continue;
    StringRef name = named.getName();
    bool isOfResults = name.starts_with("res") || name.starts_with("out"),
         isOfArguments = name.starts_with("arg") || name.starts_with("in");
    SmallVector<Attribute> entries(list.getValue());
    if (isResult ? isOfResults && list.size() == numResults()
                 : isOfArguments && list.size() == numArguments())
      edit(entries, index);
    else if (!isOfResults && !isOfArguments && list.size() == ports.size())
      edit(entries, port);
    op->setAttr(name, ArrayAttr::get(op->getContext(), entries));
  }
}

LogicalResult Signature::append(bool isResult, Type type) {
  if (!labels[isResult])
    return failure();
  Port port{isResult, *labels[isResult], type};
  if (StringRef start = StringRef(port.label).rtrim();
      start.consume_back(":")) {
    std::string direction = start.take_front(start.rtrim().find(' ') + 1).str();
    unsigned number = 0;
    do
      port.label =
          direction + (isResult ? "r" : "a") + std::to_string(number++) + " : ";
    while (llvm::is_contained(llvm::map_range(ports, std::mem_fn(&Port::label)),
                              port.label));
  }
  size_t place = isResult ? ports.size() : 0;
  for (auto [index, other] : llvm::enumerate(ports))
    if (!isResult && !other.isResult)
      place = index + 1;
  std::vector<Port> edited = ports;
  edited.insert(edited.begin() + static_cast<ptrdiff_t>(place), port);
  editLists(isResult, place, isResult ? numResults() : numArguments(),
            [&](SmallVector<Attribute> &entries, size_t at) {
              entries.insert(entries.begin() + at,
                             isa<DictionaryAttr>(entries.back())
                                 ? DictionaryAttr::get(op->getContext())
                                 : entries.back());
            });
  return store(std::move(edited));
}

LogicalResult Signature::erase(bool isResult, unsigned index) {
  std::vector<Port> edited = ports;
  unsigned seen = 0;
  auto port = llvm::find_if(edited, [&](const Port &each) {
    return each.isResult == isResult && seen++ == index;
  });
  editLists(isResult, port - edited.begin(), index,
            [](SmallVector<Attribute> &entries, size_t at) {
              entries.erase(entries.begin() + at);
            });
  edited.erase(port);
  return store(std::move(edited));
}

LogicalResult Signature::retype(bool isResult, unsigned index, Type type) {
  if (auto known = dyn_cast<FunctionOpInterface>(op)) {
    if (!isa<FunctionType>(known.getFunctionType()))
      return failure();
    SmallVector<Type> inputs(known.getArgumentTypes()),
        outputs(known.getResultTypes());
    (isResult ? outputs : inputs)[index] = type;
    known.setType(known.cloneTypeWith(inputs, outputs));
    return success();
  }
  std::vector<Port> edited = ports;
  unsigned seen = 0;
  for (Port &port : edited)
    if (port.isResult == isResult && seen++ == index)
      port.type = type;
  return store(std::move(edited));
}

Value Signature::appendArgument(Type type) {
  unsigned index = numArguments();
  if (auto known = dyn_cast<FunctionOpInterface>(op))
    return succeeded(known.insertArgument(index, type, nullptr, op->getLoc()))
               ? known.getArgument(index)
               : nullptr;
  return succeeded(append(/*isResult=*/false, type))
             ? op->getRegion(0).addArgument(type, op->getLoc())
             : nullptr;
}

LogicalResult Signature::appendResult(Type type) {
  auto known = dyn_cast<FunctionOpInterface>(op);
  return known ? known.insertResult(numResults(), type, nullptr)
               : append(/*isResult=*/true, type);
}

LogicalResult Signature::eraseArgument(unsigned index) {
  if (auto known = dyn_cast<FunctionOpInterface>(op))
    return known.eraseArgument(index);
  if (failed(erase(/*isResult=*/false, index)))
    return failure();
  op->getRegion(0).eraseArgument(index);
  return success();
}

LogicalResult Signature::eraseResult(unsigned index) {
  auto known = dyn_cast<FunctionOpInterface>(op);
  return known ? known.eraseResult(index) : erase(/*isResult=*/true, index);
}

} // namespace plumb::shrink
