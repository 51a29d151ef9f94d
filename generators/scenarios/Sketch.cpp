#include "generators/scenarios/Sketch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace plumb::gen {
namespace {

struct Printer {
  llvm::raw_ostream &os;

  void names(const Vals &values) {
    llvm::interleaveComma(values, os, [&](Val val) { os << "%v" << val.id; });
  }
  void types(const Vals &values) {
    llvm::interleaveComma(values, os, [&](Val val) { os << 'i' << val.width; });
  }
  void widths(llvm::ArrayRef<Width> list) {
    llvm::interleaveComma(list, os, [&](Width width) { os << 'i' << width; });
  }

  void converter(const SketchConverter &converter) {
    os << "\n    " << converter.name << " = {types = [";
    llvm::interleaveComma(converter.rules, os, [&](const auto &rule) {
      os << "(i" << rule.first << ") -> (";
      widths(rule.second);
      os << ')';
    });
    for (auto [field, list] : {std::pair("no_source", &converter.noSource),
                               std::pair("no_target", &converter.noTarget),
                               std::pair("refuses", &converter.refuses)}) {
      if (list->empty())
        continue;
      os << "], " << field << " = [";
      widths(*list);
    }
    os << (converter.byValue ? "], by_value = true}" : "]}");
  }

  void steps(const SketchOp &op) {
    if (op.steps.empty())
      return;
    os << " [";
    llvm::interleaveComma(op.steps, os, [&](const scn::PlanStep &step) {
      os << '"' << step.str() << '"';
    });
    os << ']';
  }

  void attributes(const SketchOp &op) {
    if (op.tag != 0)
      os << " {tag = " << op.tag << (op.sealed ? ", sealed}" : "}");
    else if (op.sealed)
      os << " {sealed}";
  }

  void branch(const SketchOp &op) {
    os << "scn.br ";
    llvm::interleaveComma(op.edges, os, [&](const SketchOp::Edge &edge) {
      os << "^b" << edge.block;
      if (edge.passed.empty())
        return;
      os << '(';
      names(edge.passed);
      os << " : ";
      types(edge.passed);
      os << ')';
    });
    steps(op);
    attributes(op);
  }

  static llvm::StringRef nameOf(const SketchOp &op) {
    if (op.kind == SketchOp::Kind::Yield)
      return "yield";
    if (op.kind == SketchOp::Kind::Graph)
      return op.isolated ? "isolated_graph" : "graph";
    return op.isolated ? "isolated" : "op";
  }

  void operation(const SketchOp &op, unsigned indent) {
    if (op.kind == SketchOp::Kind::Branch)
      return branch(op);
    if (op.kind == SketchOp::Kind::Function) {
      os << "func.func @main";
      arguments(op.regions.front().front(), op.tag);
      return region(op.regions.front(), indent, /*labelsEntry=*/false);
    }
    names(op.results);
    os << (op.results.empty() ? "" : " = ") << "scn." << nameOf(op) << '(';
    names(op.operands);
    os << ')';
    steps(op);
    attributes(op);
    if (op.kind == SketchOp::Kind::Yield) {
      os << (op.operands.empty() ? "" : " : ");
      return types(op.operands);
    }
    os << " : (";
    types(op.operands);
    os << ") -> (";
    types(op.results);
    os << ')';
    llvm::interleave(
        op.regions, os,
        [&](const SketchRegion &blocks) { region(blocks, indent); }, ",");
  }

  void arguments(const SketchBlock &block, unsigned tags = 0) {
    os << '(';
    llvm::interleaveComma(block.arguments, os, [&](Val val) {
      os << "%v" << val.id << ": i" << val.width;
      if (std::exchange(tags, tags >> 1) & 1)
        os << " {scn.tag = " << val.id << '}';
    });
    os << ')';
  }

  void region(const SketchRegion &blocks, unsigned indent,
              bool labelsEntry = true) {
    os << " {\n";
    for (const SketchBlock &block : blocks) {
      if (labelsEntry || &block != &blocks.front()) {
        os.indent(indent) << "^b" << block.id;
        if (!block.arguments.empty())
          arguments(block);
        os << ":\n";
      }
      operations(block, indent + 2);
    }
    os.indent(indent) << '}';
  }

  void operations(const SketchBlock &block, unsigned indent) {
    for (const SketchOp &op : block.ops) {
      os.indent(indent);
      operation(op, indent);
      os << '\n';
    }
  }
};

} // namespace

std::string Sketch::print() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  Printer printer{os};
  os << "// RUN: mlir-opt %s --scn-convert\n"
     << "module attributes {scn.plan = {version = 1, mode = \"" << mode
     << "\", rollback = " << (rollback ? "true" : "false")
     << (beyondStock ? ", beyond_stock = true" : "");
  for (llvm::StringRef setting : settings)
    os << ", " << setting;
  os << ", converters = {";
  llvm::interleave(
      converters, os,
      [&](const SketchConverter &each) { printer.converter(each); }, ",");
  os << "}}} {\n";
  printer.operations(body, 2);
  os << "}\n";
  return text;
}

} // namespace plumb::gen
