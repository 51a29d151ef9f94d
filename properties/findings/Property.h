// The properties that a case is held to. docs/properties.md states them.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace plumb {

enum class Property : uint8_t {
  Dominance,
  EraseOrder,
  DanglingUse,
  Valid,
  Legal,
  Dataflow,
  Casts,
  Rollback,
  Listener,
  Deterministic,
  DriversAgree,
  SameResult,
  Contract,
  Crash,
  Hang,
  Memory,
  Api,
  RoundTrip,
};

inline constexpr std::array<llvm::StringLiteral, 18> propertyNames = {
    "dominance",     "erase-order", "dangling-use", "valid",    "legal",
    "dataflow",      "casts",       "rollback",     "listener", "deterministic",
    "drivers-agree", "same-result", "contract",     "crash",    "hang",
    "memory",        "api",         "round-trip"};

inline constexpr auto allProperties = [] {
  std::array<Property, propertyNames.size()> all{};
  for (size_t index = 0; index < all.size(); ++index)
    all[index] = static_cast<Property>(index);
  return all;
}();

/// The properties that apply only where a pass runs a conversion.
inline constexpr std::array conversionProperties = {
    Property::Dominance, Property::EraseOrder, Property::Legal,
    Property::Rollback,  Property::Listener,   Property::Contract};

inline llvm::StringRef nameOf(Property property) {
  return propertyNames[static_cast<size_t>(property)];
}

inline std::optional<Property> parseProperty(llvm::StringRef name) {
  for (Property property : allProperties)
    if (nameOf(property) == name)
      return property;
  return std::nullopt;
}

/// Whether the property is about what a listener hears, and not about the IR.
inline bool concernsListener(Property property) {
  return property == Property::EraseOrder || property == Property::Listener;
}

/// Whether the IR in memory is as good as without such a fault.
inline bool leavesIRSound(Property property) {
  return concernsListener(property) || property == Property::RoundTrip;
}

} // namespace plumb
