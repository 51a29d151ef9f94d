// Turns one type into zero or more, without a conversion driver.
//
// There are three layers. A policy says how types expand. A plan says what
// becomes of one signature. The functions at the end carry a plan out; each
// leaves valid IR, or else fails before it has changed anything. They move the
// rewriter's insertion point.
#pragma once

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <functional>
#include <memory>

namespace mlir {
class TypeConverter;
} // namespace mlir

namespace plumb {

using TypeList = llvm::SmallVector<mlir::Type>;
using ValueList = llvm::SmallVector<mlir::Value>;

/// How some types break into pieces. Both casts default to an unrealized one.
class ExpansionRule {
public:
  virtual ~ExpansionRule() = default;

  /// Nothing, if the rule is not for this type. The pieces are expanded in
  /// turn.
  virtual std::optional<TypeList> split(mlir::Type type) const = 0;
  virtual mlir::Value pack(mlir::OpBuilder &builder, mlir::Location loc,
                           mlir::Type type, mlir::ValueRange pieces) const;
  virtual ValueList unpack(mlir::OpBuilder &builder, mlir::Location loc,
                           mlir::Value value, mlir::TypeRange pieces) const;
};

/// A set of rules, the newest first. A type that none is for stays as it is.
class ExpansionPolicy {
public:
  using Split = std::function<std::optional<TypeList>(mlir::Type)>;
  using Pack = std::function<mlir::Value(mlir::OpBuilder &, mlir::Location,
                                         mlir::Type, mlir::ValueRange)>;
  using Unpack = std::function<ValueList(mlir::OpBuilder &, mlir::Location,
                                         mlir::Value, mlir::TypeRange)>;

  ExpansionPolicy &add(std::shared_ptr<const ExpansionRule> rule);
  ExpansionPolicy &add(Split split, Pack pack = {}, Unpack unpack = {});

  /// The pieces that expand no further.
  TypeList expand(mlir::Type type) const;
  /// Builds a `type` from values of the types `expand(type)`.
  mlir::Value pack(mlir::OpBuilder &builder, mlir::Location loc,
                   mlir::Type type, mlir::ValueRange pieces) const;
  ValueList unpack(mlir::OpBuilder &builder, mlir::Location loc,
                   mlir::Value value) const;

  /// Gives `converter` a copy of the rules, as a conversion and as both
  /// materializations. Other types are left to its older conversions.
  void installIn(mlir::TypeConverter &converter) const;

private:
  const ExpansionRule *findRule(mlir::Type type, TypeList &pieces) const;

  llvm::SmallVector<std::shared_ptr<const ExpansionRule>, 2> rules;
};

/// What becomes of one list of types. Senders pass values of those types (a
/// call, a branch, a return), and a receiver takes them.
class SignaturePlan {
public:
  /// Builds a value at the builder's insertion point.
  using Supplier =
      std::function<mlir::Value(mlir::OpBuilder &, mlir::Location)>;

  /// Starts by expanding every type. The policy must outlive the plan.
  SignaturePlan(const ExpansionPolicy &policy, mlir::TypeRange types);

  /// Leaves one position as it is, whatever the policy says.
  SignaturePlan &keep(unsigned position);
  /// Drops one position. The receiver gets the value from `supplier` instead.
  SignaturePlan &replace(unsigned position, Supplier supplier);
  /// Adds a type at the end. Each sender gets the value from `supplier`.
  SignaturePlan &append(mlir::Type type, Supplier supplier);

  llvm::ArrayRef<mlir::Type> oldTypes() const { return original; }
  TypeList newTypes() const;
  /// For each new type, the position that it came from. None if it was
  /// appended.
  llvm::SmallVector<std::optional<unsigned>> origins() const;

  /// From values of the old types to values of the new ones.
  ValueList send(mlir::OpBuilder &builder, mlir::Location loc,
                 mlir::ValueRange values) const;
  /// From values of the new types back to values of the old ones.
  ValueList receive(mlir::OpBuilder &builder, mlir::Location loc,
                    mlir::ValueRange values) const;

private:
  struct Position {
    TypeList pieces;
    bool kept = false;
    Supplier replacement = {};
  };

  const ExpansionPolicy *policy;
  TypeList original;
  llvm::SmallVector<Position> positions;
  llvm::SmallVector<std::pair<mlir::Type, Supplier>, 0> appended;
};

/// Rewrites a function with its returns and its calls. Each piece keeps the
/// attributes of its argument or result. Fails if anything but a call refers to
/// the function. Pass `users` to save searching the module for them.
mlir::LogicalResult
expandFunction(mlir::RewriterBase &rewriter, mlir::FunctionOpInterface function,
               const SignaturePlan &inputs, const SignaturePlan &results,
               std::optional<llvm::ArrayRef<mlir::Operation *>> users = {});

/// Replaces one call, and returns the new one. An indirect callee is cast to
/// its new type. Fails if the callee is a function of another type than the new
/// one.
mlir::FailureOr<mlir::CallOpInterface> expandCall(mlir::RewriterBase &rewriter,
                                                  mlir::CallOpInterface call,
                                                  const SignaturePlan &inputs,
                                                  const SignaturePlan &results);

/// Rewrites the arguments of a block, and every branch to it. Fails if a branch
/// cannot be told what to pass, and for the entry block of a function or of a
/// RegionBranchOpInterface.
mlir::LogicalResult expandBlock(mlir::RewriterBase &rewriter,
                                mlir::Block *block, const SignaturePlan &plan);

/// Rewrites the operands of a terminator that leaves its region. Fails if MLIR
/// ties their types to the parent op: a function, or a RegionBranchOpInterface.
mlir::LogicalResult expandTerminator(mlir::RewriterBase &rewriter,
                                     mlir::Operation *terminator,
                                     const SignaturePlan &plan);

} // namespace plumb
