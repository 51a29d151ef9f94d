#include "generators/scenarios/TuplePrograms.h"

#include "generators/scenarios/ControlFlow.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::gen {
using llvm::formatv;
using llvm::StringRef;
namespace {

constexpr std::array<llvm::StringLiteral, 7> allTypes = {
    "i32",
    "tuple<i32, i1>",
    "tuple<>",
    "tuple<i64>",
    "complex<f32>",
    "tuple<tuple<i32, i32>, tuple<>, i8>",
    "tuple<complex<f32>, i32>"};

using Types = llvm::SmallVector<StringRef>;
using Names = llvm::SmallVector<std::string>;
/// The values in scope, with their types.
using Visible = llvm::SmallVector<std::pair<std::string, StringRef>>;

struct Signature {
  Types inputs, results;
  std::string str() const {
    return formatv("({0}) -> ({1})", llvm::join(inputs, ", "),
                   llvm::join(results, ", "));
  }
};

class Writer {
public:
  Writer(Choices &choices, Scenario &scenario)
      : choices(choices), shapes(scenario.shapes), os(scenario.text) {}

  void write() {
    // A stock driver leaves unreachable blocks behind, which is not the point.
    bool convert = choices.chance(50);
    flow = {choices.chance(60), !convert && choices.chance(40),
            choices.chance(50)};
    os << formatv(
        "// RUN: mlir-opt %s --scn-expand\n"
        "module attributes {{scn.expansion = {{version = 1, seed = {0}, "
        "then_convert = {1}}} {{\n",
        choices.below(1 << 30), convert);
    for (unsigned count = 1 + choices.count(3, 5); count > 0; --count)
      functions.push_back({pickTypes(), pickTypes()});
    for (auto [index, signature] : llvm::enumerate(functions))
      function(index, signature, /*mayTakeAddress=*/!convert);
    os << "}\n";
  }

private:
  Types pickTypes() {
    Types types(choices.count(4, 14));
    for (StringRef &type : types)
      type = choices.pick(allTypes);
    return types;
  }

  Names declare(const Types &types, Visible &visible) {
    return llvm::map_to_vector(types, [&](StringRef type) {
      return visible.emplace_back("%v" + llvm::utostr(nextId++), type).first;
    });
  }

  /// Starts the line of an op with results of these types.
  void define(const Types &types, Visible &visible) {
    os << "    " << llvm::join(declare(types, visible), ", ")
       << (types.empty() ? "" : " = ");
  }

  /// Defines the values that are not at hand, and returns them as a list.
  std::string use(const Types &types, Visible &visible) {
    Names names;
    for (StringRef type : types) {
      Visible candidates(llvm::make_filter_range(
          visible, [&](const auto &value) { return value.second == type; }));
      if (candidates.empty()) {
        define({type}, visible);
        os << "scn.op() : () -> " << type << '\n';
        candidates.push_back(visible.back());
      }
      names.push_back(choices.pick(candidates).first);
    }
    return llvm::join(names, ", ");
  }

  static std::string typed(const std::string &values, const Types &types) {
    return types.empty() ? "" : values + " : " + llvm::join(types, ", ");
  }

  /// Some of the entries get an attribute.
  std::string parameters(const Names &names, const Types &types, bool tag) {
    Names entries;
    for (auto [index, type] : llvm::enumerate(types)) {
      entries.push_back((names.empty() ? "" : names[index] + ": ") +
                        type.str());
      if (tag && choices.chance(30))
        entries.back() += formatv(" {{scn.tag = {0}}", nextId++);
    }
    return "(" + llvm::join(entries, ", ") + ")";
  }

  void operation(Visible &visible, bool mayTakeAddress) {
    unsigned callee = choices.below(functions.size());
    const Signature &signature = functions[callee];
    std::string arguments = use(signature.inputs, visible);
    switch (choices.below(3)) {
    case 0:
      define(signature.results, visible);
      os << formatv("func.call @f{0}({1}) : {2}\n", callee, arguments,
                    signature.str());
      return;
    case 1: {
      unsigned pointer = nextId++;
      if (mayTakeAddress && choices.chance(30))
        os << formatv("    %p{0} = func.constant @f{1} : {2}\n", pointer,
                      callee, signature.str());
      else
        os << formatv("    %p{0} = scn.op() : () -> ({1})\n", pointer,
                      signature.str());
      define(signature.results, visible);
      os << formatv("func.call_indirect %p{0}({1}) : {2}\n", pointer, arguments,
                    signature.str());
      return;
    }
    default:
      Visible inner = visible;
      Types taken = pickTypes(), yielded = pickTypes();
      define(signature.results, visible);
      os << formatv("scn.op({0}) : {1} {{\n    ^entry{2}:\n", arguments,
                    signature.str(),
                    parameters(declare(taken, inner), taken, false));
      std::string values = use(yielded, inner);
      os << formatv("    scn.yield({0}){1}\n    }\n", values,
                    typed("", yielded));
      shapes.add(Shape::NestedRegion);
    }
  }

  void terminator(llvm::ArrayRef<unsigned> targets, llvm::ArrayRef<Types> takes,
                  const Types &results, Visible &visible) {
    Names edges = llvm::map_to_vector(targets, [&](unsigned target) {
      std::string passed = typed(use(takes[target], visible), takes[target]);
      return formatv(passed.empty() ? "^b{0}{1}" : "^b{0}({1})", target, passed)
          .str();
    });
    if (edges.size() == 1) {
      os << "    cf.br " << edges.front() << '\n';
      return;
    }
    std::string operands =
        use(edges.empty() ? results : Types{edges.size() == 2 ? "i1" : "i32"},
            visible);
    if (edges.empty()) {
      os << "    return " << typed(operands, results) << '\n';
    } else if (edges.size() == 2) {
      os << formatv("    cf.cond_br {0}, {1}, {2}\n", operands, edges[0],
                    edges[1]);
    } else {
      os << formatv("    cf.switch {0} : i32, [default: {1}", operands,
                    edges[0]);
      for (size_t index : llvm::seq<size_t>(1, edges.size()))
        os << formatv(", {0}: {1}", index, edges[index]);
      os << "]\n";
    }
  }

  void function(size_t index, const Signature &signature, bool mayTakeAddress) {
    Visible arguments;
    std::string inputs = parameters(declare(signature.inputs, arguments),
                                    signature.inputs, true);
    os << formatv("  func.func private @f{0}{1} -> {2}", index, inputs,
                  parameters({}, signature.results, true));
    if (choices.chance(15)) {
      os << '\n';
      return;
    }

    ControlFlow graph(choices, flow);
    graph.describe(shapes);
    llvm::SmallVector<Types> takes(1);
    while (takes.size() < graph.size())
      shapes.add(Shape::BlockArguments,
                 !takes.emplace_back(pickTypes()).empty());
    os << " {\n";
    // The entry block comes first, and every block sees its values.
    for (unsigned block : graph.listing) {
      Visible visible = arguments;
      if (block != 0)
        os << formatv(
            "  ^b{0}{1}:\n", block,
            parameters(declare(takes[block], visible), takes[block], false));
      for (unsigned count = choices.count(3, 8); count > 0; --count)
        operation(visible, mayTakeAddress);
      terminator(graph.successors[block], takes, signature.results, visible);
      if (block == 0)
        arguments = visible;
    }
    os << "  }\n";
  }

  Choices &choices;
  Shapes &shapes;
  llvm::raw_string_ostream os;
  ControlFlow::Features flow;
  std::vector<Signature> functions;
  unsigned nextId = 0;
};

} // namespace

Scenario generateTupleProgram(Choices &choices) {
  Scenario scenario{{}, Family::Expansion, {}};
  Writer(choices, scenario).write();
  return scenario;
}

} // namespace plumb::gen
