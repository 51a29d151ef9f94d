// Functions and control flow. Each loop counts to a small bound, and a function
// calls only those before it.
#include "generators/programs/Programs.h"

#include "generators/programs/Writer.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb::gen {
namespace program {
namespace {

struct Function {
  std::string name;
  Values arguments, results;
};

class ProgramWriter : public Writer {
public:
  using Writer::Writer;

  void write(Signature signature) {
    // Each program has only some of the statements, so that one frequent fault
    // does not hide the rest.
    for (bool *dialect :
         {&dialects.cf, &dialects.scf, &dialects.memref, &dialects.vector,
          &dialects.index, &dialects.math, &dialects.affine, &dialects.ub})
      *dialect &= choices.chance(35);
    floats = choices.chance(30);
    hasFlags = choices.chance(30);
    usualWidth = choices.pick(std::array{32U, 64U, 8U, 32U, 64U, 16U});
    std::vector<Statement> all;
    addScalarStatements(*this, all);
    addContainerStatements(*this, all);
    statements = {choices.pick(all)};
    for (Statement statement : all)
      if (choices.chance(35))
        statements.push_back(statement);

    for (unsigned count = choices.chance(15) ? 1 + choices.below(2) : 0;
         count > 0; --count) {
      Function callee{formatv("f{0}", count), freshValues(), freshValues()};
      callee.arguments.push_back(fresh({}));
      if (dialects.memref && choices.chance(50))
        callee.arguments.push_back(fresh({32, false, Type::Form::MemRef, 2}));
      writeFunction(callee);
    }
    writeMain(signature);
  }

private:
  Values freshValues() {
    Values values(1 + choices.below(2));
    for (Value &value : values)
      value = fresh(pickType());
    return values;
  }

  Values renamed(Values values) {
    for (Value &value : values)
      value = fresh(value.type);
    return values;
  }

  Values useLike(Values values) {
    for (Value &value : values)
      value = use(value.type);
    return values;
  }

  void writeFunction(const Function &function) {
    line(formatv("func.func private @{0}({1}) -> ({2}) {{", function.name,
                 declare(function.arguments), typesOf(function.results)));
    ++depth;
    scope = function.arguments;
    writeStatements(1 + choices.below(2), /*mayBranch=*/true);
    line("return " + typed(useLike(function.results)));
    --depth;
    line("}");
    functions.push_back(function);
  }

  /// The function's first line comes last, once its arguments and results are
  /// known.
  void writeMain(Signature signature) {
    bool isChecksum = signature == Signature::Checksum;
    Values arguments = scope =
        isChecksum ? Values{fresh({}), fresh({}), fresh({})} : Values();
    mostNewArguments = isChecksum ? 0 : 6;
    size_t start = text.size();
    ++depth;
    writeStatements(1 + choices.below(isChecksum ? 7 : 4), /*mayBranch=*/true);
    if (!functions.empty())
      writeCall(functions.back());
    Values results;
    if (isChecksum)
      results = {checksum(arguments.size())};
    else
      llvm::copy_if(scope, std::back_inserter(results),
                    [&](const Value &value) {
                      return !used.contains(value.name) &&
                             value.type.form != Type::Form::MemRef;
                    });
    line(results.empty() ? "return" : "return " + typed(results));
    --depth;
    line("}");
    text.insert(start, formatv("func.func @main({0}) -> ({1}) {{\n",
                               declare(isChecksum ? arguments : newArguments),
                               typesOf(results)));
  }

  /// Covers what nothing else has used, and all memory.
  Value checksum(size_t arguments) {
    Value sum = scope.front();
    for (const Value &value : Values(scope.begin() + arguments, scope.end())) {
      if (used.contains(value.name) && value.type.form != Type::Form::MemRef)
        continue;
      Value scaled = helper({}, formatv("arith.muli {0}, {1} : i32", sum.name,
                                        constant({}, 33).name));
      sum = helper({}, formatv("arith.addi {0}, {1} : i32", scaled.name,
                               observe(*this, value).name));
    }
    return sum;
  }

  void writeStatements(unsigned count, bool mayBranch) {
    for (; count > 0; --count) {
      bool mayNest = nesting < 2;
      if (mayNest && mayBranch && dialects.cf && choices.chance(20))
        choices.chance(50) ? writeBranchLoop() : writeDiamond();
      else if (mayNest && dialects.scf && choices.chance(20))
        writeStructured();
      else if (nesting == 0 && dialects.affine && choices.chance(20))
        writeAffineLoop();
      else if (!functions.empty() && choices.chance(20))
        writeCall(choices.pick(functions));
      else
        choices.pick(statements)(*this);
    }
  }

  /// Writes a block that has `arguments`, and gives values like `results`. Its
  /// values then leave the scope.
  Values writeBody(const Values &arguments, const Values &results,
                   bool mayBranch) {
    size_t outer = scope.size();
    llvm::append_range(scope, arguments);
    ++nesting;
    writeStatements(choices.below(3), mayBranch);
    --nesting;
    Values values = useLike(results);
    scope.resize(outer);
    return values;
  }

  void writeRegion(const Values &arguments, const Values &results,
                   const std::string &yield = "scf.yield ") {
    ++depth;
    line(yield + typed(writeBody(arguments, results, false)));
    --depth;
  }

  void writeCall(const Function &callee) {
    Values arguments = useLike(callee.arguments),
           results = renamed(callee.results);
    line(formatv("{0} = func.call @{1}({2}) : ({3}) -> ({4})", namesOf(results),
                 callee.name, namesOf(arguments), typesOf(arguments),
                 typesOf(results)));
    llvm::append_range(scope, results);
  }

  static std::string bind(const Values &names, const Values &values) {
    std::vector<std::string> pairs;
    for (auto [name, value] : llvm::zip(names, values))
      pairs.push_back(name.name + " = " + value.name);
    return llvm::join(pairs, ", ");
  }

  Value isBelow(const Value &counter) {
    return helper({1}, formatv("arith.cmpi ult, {0}, {1} : i32", counter.name,
                               constant({}, 1 + choices.below(3)).name));
  }

  Value increment(const Value &counter) {
    return helper({}, formatv("arith.addi {0}, {1} : i32", counter.name,
                              constant({}, 1).name));
  }

  void writeStructured() {
    Values results = freshValues(), carried = renamed(results);
    unsigned way = choices.below(8);
    if (way == 5) {
      writeSwitch(results);
    } else if (way == 6) {
      writeParallel(results);
    } else if (way == 7 && dialects.recentFlags) {
      writeUnsignedLoop(results);
    } else if (way < 2) {
      line(formatv("{0} = scf.if {1} -> ({2}) {{", namesOf(results),
                   use({1}).name, typesOf(results)));
      writeRegion({}, results);
      line("} else {");
      writeRegion({}, results);
    } else if (way < 4) {
      std::string start = bind(carried, useLike(results)),
                  lower = indexConstant(choices.below(2)),
                  upper = indexBelow(5),
                  step = indexConstant(1 + choices.below(2));
      Value counter = fresh(Type::index());
      line(formatv(
          "{0} = scf.for {1} = {2} to {3} step {4} iter_args({5}) -> ({6}) {{",
          namesOf(results), counter.name, lower, upper, step, start,
          typesOf(results)));
      carried.push_back(counter);
      writeRegion(carried, results);
    } else {
      writeWhile(results);
    }
    line("}");
    llvm::append_range(scope, results);
  }

  void writeSwitch(const Values &results) {
    line(formatv("{0} = scf.index_switch {1} -> {2}", namesOf(results),
                 indexBelow(4), typesOf(results)));
    for (StringRef arm : {"case 0 {", "} case 2 {", "} default {"}) {
      line(arm.str());
      writeRegion({}, results);
    }
  }

  /// The body leaves memory alone, so that its iterations cannot race.
  void writeParallel(Values &results) {
    Type type = pickNumberType(/*isFloat=*/false).element();
    Value start = use(type), other = use(type), counter = fresh(Type::index()),
          left = fresh(type), right = fresh(type);
    results = {fresh(type)};
    std::string lower = indexConstant(0), upper = indexBelow(5),
                step = indexConstant(1 + choices.below(2));
    line(formatv("{0} = scf.parallel ({1}) = ({2}) to ({3}) step ({4}) init "
                 "({5}) -> {6} {{",
                 results[0].name, counter.name, lower, upper, step, start.name,
                 type.str()));
    ++depth;
    Value part = helper(
        type,
        binary("xori", helper(type, convert("arith.index_cast", counter, type)),
               other));
    line(formatv("scf.reduce({0} : {1}) {{", part.name, type.str()));
    line(formatv("{0}({1}):", freshBlock(), declare({left, right})));
    line("scf.reduce.return " +
         typed({helper(type, binary(pick({"addi", "muli", "maxsi", "ori"}),
                                    left, right))}));
    line("}");
    --depth;
  }

  /// The loop crosses from the positive to the negative numbers.
  void writeUnsignedLoop(const Values &results) {
    Type byte{8};
    Values carried = renamed(results);
    Value counter = fresh(byte), lower = constant(byte, 126),
          step = constant(byte, 1 + choices.below(2)),
          upper = withConstant(*this, "addi",
                               withConstant(*this, "andi", use(byte), 7), 124);
    std::string start = bind(carried, useLike(results));
    line(formatv("{0} = scf.for unsigned {1} = {2} to {3} step {4} "
                 "iter_args({5}) -> ({6}) : i8 {{",
                 namesOf(results), counter.name, lower.name, upper.name,
                 step.name, start, typesOf(results)));
    carried.push_back(counter);
    writeRegion(carried, results);
  }

  void writeAffineLoop() {
    Values results = freshValues(), carried = renamed(results);
    Type buffer{32, false, Type::Form::MemRef, 4};
    Value counter = fresh(Type::index()),
          memref = dialects.memref ? use(buffer) : Value();
    std::string start = bind(carried, useLike(results));
    line(formatv(
        "{0} = affine.for {1} = {2} to {3} step {4} iter_args({5}) -> ({6}) {{",
        namesOf(results), counter.name, choices.below(3), choices.below(5),
        1 + choices.below(2), start, typesOf(results)));
    ++depth;
    size_t outer = scope.size();
    for (unsigned count = dialects.memref ? choices.below(4) : 0; count > 0;
         --count) {
      std::string place =
          formatv("{0}[{1}] : {2}", memref.name,
                  choices.pick(std::array<std::string, 3>{
                      "1", counter.name, "3 - " + counter.name}),
                  buffer.str());
      if (choices.chance(50))
        define({}, "affine.load " + place);
      else
        line("affine.store " + use({}).name + ", " + place);
    }
    --depth;
    carried.push_back(counter);
    // A lowering to branches cannot split the one block of this loop.
    ++nesting;
    writeRegion(carried, results, "affine.yield ");
    --nesting;
    scope.resize(outer);
    line("}");
    llvm::append_range(scope, results);
  }

  /// The counter is the last of what the loop carries.
  void writeWhile(Values &results) {
    Values start = useLike(results);
    start.push_back(constant({}, 0));
    Values before = renamed(start), after = renamed(start);
    Values body = results;
    results = renamed(start);
    line(formatv("{0} = scf.while ({1}) : ({2}) -> ({2}) {{", namesOf(results),
                 bind(before, start), typesOf(start)));
    ++depth;
    line(formatv("scf.condition({0}) {1}", isBelow(before.back()).name,
                 typed(before)));
    label("} do {");
    label(formatv("{0}({1}):", freshBlock(), declare(after)));
    Values next = writeBody(after, body, false);
    next.push_back(increment(after.back()));
    line("scf.yield " + typed(next));
    --depth;
  }

  std::string freshBlock() { return formatv("^b{0}", nextBlock++); }

  void label(const std::string &text) {
    --depth;
    line(text);
    ++depth;
  }

  void writeDiamond() {
    Values results = freshValues();
    std::string left = freshBlock(), right = freshBlock(), join = freshBlock();
    if (choices.chance(30))
      line(formatv("cf.switch {0} : i32, [default: {1}, 1: {2}, -1: {2}]",
                   use({}).name, left, right));
    else
      line(formatv("cf.cond_br {0}, {1}, {2}", use({1}).name, left, right));
    for (const std::string &arm : {left, right}) {
      label(arm + ":");
      line(
          formatv("cf.br {0}({1})", join, typed(writeBody({}, results, true))));
    }
    label(formatv("{0}({1}):", join, declare(results)));
    llvm::append_range(scope, results);
  }

  void writeBranchLoop() {
    Values body = freshValues(), start = useLike(body);
    start.push_back(constant({}, 0));
    Values carried = renamed(start), results = renamed(body);
    std::string loop = freshBlock(), exit = freshBlock();
    line(formatv("cf.br {0}({1})", loop, typed(start)));
    label(formatv("{0}({1}):", loop, declare(carried)));
    Values next = writeBody(carried, body, true), last = next;
    next.push_back(increment(carried.back()));
    line(formatv("cf.cond_br {0}, {1}({2}), {3}({4})",
                 isBelow(next.back()).name, loop, typed(next), exit,
                 typed(last)));
    label(formatv("{0}({1}):", exit, declare(results)));
    llvm::append_range(scope, results);
  }

  std::vector<Statement> statements;
  std::vector<Function> functions;
  unsigned nesting = 0, nextBlock = 0;
};

} // namespace
} // namespace program

std::string generateProgram(Choices &choices, Dialects dialects,
                            Signature signature) {
  program::ProgramWriter writer(choices, dialects);
  writer.write(signature);
  return writer.globals + writer.text;
}

} // namespace plumb::gen
