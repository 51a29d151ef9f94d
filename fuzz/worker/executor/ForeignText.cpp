#include "fuzz/worker/executor/ForeignText.h"

#include "compat/IR.h"
#include "compat/OtherReleases.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "properties/ir/Checker.h"
#include "semantics/machine/Meaning.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {
using namespace mlir;
using semantics::unknownFormPrefix;

/// Null unless the name is in one of our dialects, which is then loaded.
static Dialect *dialectOf(StringRef name, MLIRContext *context) {
  return context->getOrLoadDialect(name.take_front(name.find_first_of(".<")));
}

static std::optional<RegisteredOperationName> findOp(StringRef name,
                                                     MLIRContext *context) {
  return dialectOf(name, context)
             ? RegisteredOperationName::lookup(name, context)
             : std::nullopt;
}

static std::string hideOps(StringRef text, MLIRContext *context) {
  // A custom syntax adds a terminator where it sees none.
  bool hidesTerminators = text.contains("\"builtin.module\"(");
  std::string hidden;
  size_t copied = 0;
  for (size_t at = 0;
       (at = text.find_first_of("\"/", at)) != StringRef::npos;) {
    size_t start = at++;
    if (text[start] == '/') {
      at = text.substr(at).starts_with("/") ? text.find('\n', at) : at;
      continue;
    }
    while (at < text.size() && text[at] != '"')
      at += text[at] == '\\' ? 2 : 1;
    StringRef name = text.slice(start + 1, at),
              rest = text.substr(++at).ltrim();
    if (!rest.consume_front("(") ||
        !(rest.ltrim().starts_with("%") || rest.ltrim().starts_with(")")) ||
        text.take_front(start).ends_with("@") ||
        name == ModuleOp::getOperationName() || !dialectOf(name, context))
      continue;
    if (std::optional<RegisteredOperationName> known = findOp(name, context);
        known ? hidesTerminators || !known->hasTrait<OpTrait::IsTerminator>()
              : !dialectOf(name, context)->allowsUnknownOperations()) {
      (hidden += text.slice(copied, start + 1)) += unknownFormPrefix;
      copied = start + 1;
    }
  }
  return hidden + text.substr(copied).str();
}

static void replaceAll(std::string &text, StringRef old, StringRef now) {
  SmallVector<StringRef> parts;
  StringRef(text).split(parts, old);
  if (parts.size() > 1)
    text = llvm::join(parts, now);
}

void restoreNames(std::string &text) {
  replaceAll(text, unknownFormPrefix, "");
}

/// Hides each attribute or type of the kind in which the parser has stopped.
static bool hideKindAt(const Position &place, std::string &text,
                       MLIRContext *context) {
  StringRef line = text;
  for (unsigned number = 1; number < place.line; ++number)
    line = line.split('\n').second;
  line = line.split('\n').first;
  for (size_t at = place.column + 1;
       (at = line.find_last_of("#!", at)) != StringRef::npos;) {
    StringRef kind = line.drop_front(at + 1).take_while([](char letter) {
      return llvm::isAlnum(letter) || letter == '.' || letter == '_';
    });
    bool hasBody = line.substr(at + 1 + kind.size()).starts_with("<");
    if ((hasBody || kind.contains('.')) && dialectOf(kind, context)) {
      std::string start = line.substr(at, 1 + kind.size() + hasBody).str();
      replaceAll(text, start,
                 (StringRef(start).take_front() + unknownFormPrefix +
                  StringRef(start).drop_front())
                     .str());
      return true;
    }
  }
  return false;
}

static bool isHidden(Attribute attribute) {
  auto opaque = dyn_cast<OpaqueAttr>(attribute);
  return opaque &&
         opaque.getDialectNamespace() == unknownFormPrefix.drop_back();
}

/// Puts `made` in the place of `old`, with its regions.
static void replace(Operation *old, Operation *made) {
  OpBuilder(old).insert(made);
  for (auto [from, to] : llvm::zip(old->getRegions(), made->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(old->getResults(), made->getResults()))
    from.replaceAllUsesWith(to);
  old->erase();
}

namespace {
class Adopter {
public:
  Adopter(MLIRContext *context, Source source)
      : context(context), purpose(source.purpose), release(source.release),
        verifies(source.verifies) {}

  /// Returns false if an op in a custom syntax does not verify.
  bool run(ModuleOp module) {
    ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
        lastError = {positionOf(diagnostic.getLocation()), diagnostic.str()};
    });
    module->walk([&](Operation *op) {
      if (op->getName().getStringRef().starts_with(unknownFormPrefix))
        adopt(op);
    });
    bool isValid =
        !verifies || succeeded(verify(module)) || disownInvalid(module);
    if (purpose == Purpose::Editing)
      module->walk(exposeProperties);
    return isValid;
  }

  std::optional<Remark> rejection;

private:
  /// Null unless the op can hold these properties.
  Operation *create(Operation *old, RegisteredOperationName name,
                    const compat::GenericOp &form) {
    auto complain = [&] { return emitError(old->getLoc()); };
    NamedAttrList attributes(old->getDiscardableAttrDictionary());
    if (name.getOpPropertyByteSize() == 0)
      attributes.append(form.properties);
    if (failed(name.verifyInherentAttrs(attributes, complain)))
      return nullptr;
    Operation *made = Operation::create(
        old->getLoc(), name, form.results, form.operands, std::move(attributes),
        compat::noProperties, old->getSuccessors(), old->getNumRegions());
    if (form.properties.empty() || name.getOpPropertyByteSize() == 0 ||
        succeeded(made->setPropertiesFromAttribute(
            form.properties.getDictionary(context), complain)))
      return made;
    made->destroy();
    return nullptr;
  }

  Operation *createInAnyForm(Operation *old, RegisteredOperationName name,
                             compat::GenericOp form) {
    Operation *made = create(old, name, form);
    if (made || purpose == Purpose::Editing)
      return made;
    for (NamedAttribute property : llvm::to_vector(form.properties))
      if (Attribute other =
              compat::inOtherForm(form, property, Builder(context))) {
        NamedAttrList alone;
        alone.set(property.getName(), other);
        if (succeeded(name.verifyInherentAttrs(
                alone, [&] { return emitError(old->getLoc()); })))
          form.properties.set(property.getName(), other);
      }
    return create(old, name, form);
  }

  void adopt(Operation *old) {
    compat::GenericOp form{
        old->getName().getStringRef().drop_front(unknownFormPrefix.size()),
        {},
        old->getOperands(),
        llvm::to_vector(old->getResultTypes()),
        old->getRegions()};
    NamedAttrList unknown;
    if (auto given = dyn_cast_if_present<DictionaryAttr>(
            old->getPropertiesAsAttribute()))
      for (NamedAttribute property : given)
        (isHidden(property.getValue()) ? unknown : form.properties)
            .push_back(property);
    if (purpose == Purpose::Comparing) {
      if (!findOp(form.name, context))
        compat::rename(form, Builder(context));
      compat::complete(form, Builder(context));
      if (!compat::renumberAtomicKinds(form, release, Builder(context)))
        return;
    }
    std::optional<RegisteredOperationName> name = findOp(form.name, context);
    Operation *made = name ? createInAnyForm(old, *name, form) : nullptr;
    if (!made)
      return;
    auto held =
        dyn_cast_if_present<DictionaryAttr>(made->getPropertiesAsAttribute());
    for (NamedAttribute property : form.properties)
      if (!(held && held.contains(property.getName())) &&
          property.getName() != "operand_segment_sizes" &&
          !llvm::is_contained(name->getAttributeNames(), property.getName()))
        unknown.push_back(property);
    if (purpose == Purpose::Editing && !unknown.empty())
      return made->destroy();
    for (NamedAttribute property : unknown)
      made->setDiscardableAttr(
          (semantics::unknownPropertyPrefix + property.getName().strref())
              .str(),
          property.getValue());
    replace(old, made);
    adopted.insert(made);
  }

  void disown(Operation *op) {
    OperationState state(
        op->getLoc(), (unknownFormPrefix + op->getName().getStringRef()).str(),
        op->getOperands(), op->getResultTypes(),
        op->getDiscardableAttrDictionary().getValue(), op->getSuccessors());
    state.propertiesAttr = op->getPropertiesAsAttribute();
    while (state.regions.size() < op->getNumRegions())
      state.addRegion();
    adopted.erase(op);
    replace(op, Operation::create(state));
  }

  bool disownInvalid(ModuleOp module) {
    // A verifier relies on the ops inside its own, and may crash on others.
    DenseSet<Operation *> damaged;
    auto check = [&](function_ref<LogicalResult(Operation *)> verifyOne) {
      return !module
                  ->walk([&](Operation *op) {
                    if (!op->isRegistered() || damaged.contains(op) ||
                        op == module || succeeded(verifyOne(op))) {
                      if (damaged.contains(op) ||
                          op->getName().getStringRef().starts_with(
                              unknownFormPrefix))
                        damaged.insert(op->getParentOp());
                      return WalkResult::advance();
                    }
                    if (!adopted.contains(op))
                      return WalkResult::interrupt();
                    rejection = rejection.value_or(lastError);
                    damaged.insert(op->getParentOp());
                    disown(op);
                    return WalkResult::advance();
                  })
                  .wasInterrupted();
    };
    SymbolTableCollection tables;
    return check([](Operation *op) {
             return verify(op, /*verifyRecursively=*/false);
           }) &&
           check([&](Operation *op) {
             auto user = dyn_cast<SymbolUserOpInterface>(op);
             return user ? user.verifySymbolUses(tables) : success();
           }) &&
           (!damaged.empty() || succeeded(verify(module)));
  }

  /// The edits see only attributes, and a parser takes those for properties.
  static void exposeProperties(Operation *op) {
    if (auto properties = dyn_cast_if_present<DictionaryAttr>(
            op->isRegistered() ? nullptr : op->getPropertiesAsAttribute())) {
      (void)op->setPropertiesFromAttribute(nullptr, nullptr);
      for (NamedAttribute property : properties)
        op->setDiscardableAttr(property.getName(), property.getValue());
    }
  }

  MLIRContext *context;
  Purpose purpose;
  unsigned release;
  bool verifies;
  DenseSet<Operation *> adopted;
  Remark lastError;
};
} // namespace

ForeignModule readForeignText(StringRef text, StringRef name, Source source,
                              const ParserConfig &config) {
  MLIRContext *context = config.getContext();
  std::string hidden = hideOps(text, context);
  auto parse = [&](std::optional<Position> *stop) {
    ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
      if (stop && !*stop)
        *stop = positionOf(diagnostic.getLocation());
      return success(stop != nullptr);
    });
    return parseSourceString<ModuleOp>(hidden, config, name);
  };
  // In a custom syntax, what does not parse is a mistake.
  constexpr unsigned mostKinds = 32;
  OwningOpRef<ModuleOp> module;
  for (unsigned left = text.contains("\"builtin.module\"(") ? mostKinds : 0;
       left > 0 && !module; --left) {
    std::optional<Position> stop;
    module = parse(&stop);
    if (!module && !(stop && hideKindAt(*stop, hidden, context)))
      break;
  }
  if (!module)
    module = parse(nullptr);
  if (!module)
    return {};
  Adopter adopter(context, source);
  if (adopter.run(*module))
    return {std::move(module), adopter.rejection};
  (void)verify(*module);
  return {};
}

} // namespace plumb
