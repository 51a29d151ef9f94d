#include "plumb/TypeExpansion.h"

namespace plumb {
using namespace mlir;

SignaturePlan::SignaturePlan(const ExpansionPolicy &policy, TypeRange types)
    : policy(&policy), original(types) {
  for (Type type : types)
    positions.push_back({policy.expand(type)});
}

SignaturePlan &SignaturePlan::keep(unsigned position) {
  positions[position] = {{original[position]}, /*kept=*/true};
  return *this;
}

SignaturePlan &SignaturePlan::replace(unsigned position, Supplier supplier) {
  positions[position] = {{}, /*kept=*/false, std::move(supplier)};
  return *this;
}

SignaturePlan &SignaturePlan::append(Type type, Supplier supplier) {
  appended.emplace_back(type, std::move(supplier));
  return *this;
}

TypeList SignaturePlan::newTypes() const {
  TypeList types;
  for (const Position &position : positions)
    types.append(position.pieces);
  llvm::append_range(types, llvm::make_first_range(appended));
  return types;
}

SmallVector<std::optional<unsigned>> SignaturePlan::origins() const {
  SmallVector<std::optional<unsigned>> result;
  for (auto [index, position] : llvm::enumerate(positions))
    result.append(position.pieces.size(), index);
  result.append(appended.size(), std::nullopt);
  return result;
}

ValueList SignaturePlan::send(OpBuilder &builder, Location loc,
                              ValueRange values) const {
  ValueList sent;
  for (auto [position, value] : llvm::zip_equal(positions, values)) {
    if (position.kept)
      sent.push_back(value);
    else if (!position.pieces.empty())
      sent.append(policy->unpack(builder, loc, value));
  }
  for (const Supplier &supply : llvm::make_second_range(appended))
    sent.push_back(supply(builder, loc));
  return sent;
}

ValueList SignaturePlan::receive(OpBuilder &builder, Location loc,
                                 ValueRange values) const {
  ValueList received;
  for (auto [position, type] : llvm::zip_equal(positions, original)) {
    ValueRange pieces = values.take_front(position.pieces.size());
    values = values.drop_front(pieces.size());
    if (position.kept)
      received.push_back(pieces.front());
    else if (position.replacement)
      received.push_back(position.replacement(builder, loc));
    else
      received.push_back(policy->pack(builder, loc, type, pieces));
  }
  return received;
}

} // namespace plumb
