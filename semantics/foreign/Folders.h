// Runs an op by asking its dialect's constant folder, in the team's own tool.
//
// Where the folder declines, the op is an unknown function of its operands. Its
// result is then made up, and tainted so that it refutes nothing.
#pragma once

#include "semantics/machine/Machine.h"
#include "semantics/world/Folding.h"

namespace plumb::semantics {

/// This op stands for the body of a function that a team's interpreter runs.
inline constexpr llvm::StringLiteral interpretedOpName = "interpreter.call";

/// The way to the tool, and what it has answered so far.
struct FoldingTool {
  std::function<FoldReply(const FoldRequest &)> fold;
  std::function<ConstantsReply(const ConstantsRequest &)> makeConstants;
  /// The tool answers later, and many questions at a time.
  bool answersLater = false;
  /// How far a float from the interpreter may be off, as a part of itself or
  /// of 1.
  double tolerance = 0;

  struct Answer {
    FoldReply::Kind kind;
    /// For each result: a constant, or else the number of an operand.
    SmallVector<std::pair<Attribute, unsigned>, 1> results = {};
    std::string callee = {};
  };
  /// By a hash of the question. The attributes tie these to one context.
  DenseMap<Key, Answer> answers;
  DenseMap<Key, SmallVector<Attribute>> constants;
};

class Folders {
public:
  /// The constants in `input` are the examples for arguments of their types.
  Folders(FoldingTool &tool, Operation *input) : tool(tool), input(input) {}

  FoldingTool::Answer describe(Operation *op);
  /// For a pure op whose operands and results all have fields.
  std::function<void(Execution &)> runnerFor(Operation *op);

  Lane drawToken(Machine &machine, Type type, Key key);
  std::string spellToken(const Lane &lane) const;

private:
  /// An op, alone.
  struct Question {
    std::string ops;
    Key key;
  };
  static Question questionAbout(Operation *op);
  FoldingTool::Answer ask(const Question &question, MLIRContext *context,
                          std::optional<ArrayRef<Attribute>> operands);
  void run(Execution &execution, const Question &question);
  ArrayRef<Attribute> samplesOf(Type type);

  Lane tokenOf(Attribute constant);
  /// Null if the value is no constant that a folder would take.
  Attribute constantOf(Type type, ArrayRef<Lane> fields) const;
  std::optional<Lanes> fieldsOfConstant(Attribute constant, Type type,
                                        ArrayRef<Scalar> scalars);

  FoldingTool &tool;
  Operation *input;
  DenseMap<Key, Attribute> tokens;
  DenseMap<Type, SmallVector<Attribute>> samples;
  /// How often each op's folder has died.
  DenseMap<Key, unsigned> deaths;
};

} // namespace plumb::semantics
