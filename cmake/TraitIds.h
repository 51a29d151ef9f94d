// MLIR knows a trait by the name that the compiler gives its type, and GCC and
// Clang spell those differently. Across the two, `hasTrait` is always false.
// Where MLIR was built by the other one, this goes in front of each file, and
// spells them that one's way.
#pragma once

#include "mlir/Support/TypeID.h"

#include <string>

namespace mlir::detail {

template <template <typename> class Trait, typename Tag>
  requires std::is_empty_v<Tag> &&
           (!InlineTypeIDResolver::has_resolve_typeid<Trait<Tag>>::value)
class TypeIDResolver<Trait<Tag>, void> : public FallbackTypeIDResolver {
  /// Clang has `T<Empty>`, and GCC `T<mlir::TypeID::get<T>()::Empty>`.
  static std::string respell(StringRef name) {
#ifdef __clang__
    if (name.consume_back("<Empty>"))
      return name.str() + "<mlir::TypeID::get<" + name.str() + ">()::Empty>";
#else
    if (name.ends_with("::Empty>"))
      return name.split("<mlir::TypeID::get").first.str() + "<Empty>";
#endif
    return name.str();
  }

public:
  static TypeID resolveTypeID() {
    // MLIR keeps the name, and does not copy it.
    static const auto *name =
        new std::string(respell(llvm::getTypeName<Trait<Tag>>()));
    static TypeID id = registerImplicitTypeID(*name);
    return id;
  }
};

} // namespace mlir::detail
