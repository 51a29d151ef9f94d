#include "fuzz/supervisor/dumps/ModuleText.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace plumb {

static StringRef takeLine(StringRef &text) {
  StringRef line = text.take_front(text.split('\n').first.size() + 1);
  text = text.drop_front(line.size());
  return line;
}

static StringRef takeAliases(StringRef &text) {
  StringRef all = text;
  while (!text.empty() && StringRef("#!\n").contains(text.front()))
    takeLine(text);
  return all.drop_back(text.size());
}

static bool isInName(char letter) {
  return llvm::isAlnum(letter) || StringRef("_.$-").contains(letter);
}

/// `text` follows an at sign.
static StringRef symbolAt(StringRef text) {
  return text.consume_front("\"") ? text.split('"').first
                                  : text.take_while(isInName);
}

OpHead OpHead::of(StringRef text) {
  takeAliases(text);
  StringRef line = takeLine(text).ltrim();
  bool isGeneric = line.consume_front("\"");
  StringRef name = line.take_while(isInName),
            symbol = isGeneric
                         ? line.split("sym_name = \"").second.split('"').first
                         : symbolAt(line.take_front(line.find_first_of("({"))
                                        .split('@')
                                        .second);
  if (!isGeneric && line.split('@').second.starts_with("\"") &&
      line.find('@') < line.find_first_of("({"))
    symbol = symbolAt(line.split('@').second);
  return {name == "module" ? "builtin.module" : name.str(),
          name.empty() ? "" : symbol.str(), isGeneric};
}

ModuleText::Node ModuleText::read(StringRef &text) {
  StringRef first = takeLine(text);
  OpHead op = OpHead::of(first);
  Node node{first.str(), "", op.symbol};
  std::string closer = first.take_while(llvm::isSpace).str() + "}";
  bool holdsSymbols = op.isModule() || op.name == "gpu.module";
  for (bool isOpen = first.rtrim().ends_with("{"); isOpen && !text.empty();) {
    if (text.starts_with(closer)) {
      StringRef line = takeLine(text);
      (holdsSymbols ? node.tail : node.head) += line;
      isOpen = line.rtrim().ends_with("{");
    } else if (holdsSymbols) {
      node.members.push_back(read(text));
    } else {
      node.head += takeLine(text);
    }
  }
  return node;
}

void ModuleText::addToIndex(Node &node) {
  if (!node.symbol.empty() && &node != root.get())
    index[node.symbol].push_back(&node);
  for (Node &member : node.members)
    addToIndex(member);
}

ModuleText::ModuleText(StringRef text) : aliases(takeAliases(text)) {
  bool isModule = OpHead::of(text).isModule();
  root = std::make_unique<Node>(read(text));
  if (!isModule)
    root = std::make_unique<Node>(
        Node{"module {\n", "}\n", "", {std::move(*root)}});
  name = root->symbol;
  trailer = text;
  addToIndex(*root);
}

bool ModuleText::sharesSymbolWith(const ModuleText &other) const {
  return llvm::any_of(
      index.keys(), [&](StringRef symbol) { return other.count(symbol) != 0; });
}

void ModuleText::put(StringRef op) {
  takeAliases(op);
  Node node = read(op);
  if (count(node.symbol) == 0)
    return addToIndex(root->members.emplace_back(std::move(node)));
  Node &old = *index[node.symbol].front();
  bool holdsSymbols = !old.members.empty() || !node.members.empty();
  old = std::move(node);
  if (holdsSymbols) {
    index.clear();
    addToIndex(*root);
  }
}

void ModuleText::print(const Node &node,
                       function_ref<bool(const Node &)> isWanted,
                       std::string &text) {
  text += node.head;
  for (const Node &member : node.members)
    if (isWanted(member))
      print(member, isWanted, text);
  text += node.tail;
}

std::string ModuleText::whole() const {
  std::string text = aliases;
  print(*root, [](const Node &) { return true; }, text);
  return text + trailer;
}

/// Empty unless the line is a call. The declaration has the call's type.
static std::string declarationFor(StringRef line, StringRef callee) {
  static const llvm::Regex call(
      R"re(^ *(%[^=]* = )?"?(func\.|llvm\.)?call[ "].* : (\(.*)$)re");
  llvm::SmallVector<StringRef> parts;
  if (!call.match(line.split(" loc(").first, &parts))
    return {};
  StringRef type = parts[3];
  type.consume_back(" -> ()");
  return formatv("{0} @\"{1}\"{2}\n",
                 parts[2] == "llvm." ? "llvm.func" : "func.func private",
                 callee, type);
}

std::string ModuleText::slice(StringRef symbol) const {
  llvm::SetVector<const Node *> kept;
  std::map<StringRef, std::string> declarations;
  kept.insert_range(index.lookup(symbol));
  // The list grows as callees come into view.
  for (size_t next = 0; next < kept.size(); ++next) {
    kept.insert_range(llvm::make_pointer_range(kept[next]->members));
    for (StringRef line : llvm::split(kept[next]->head, '\n'))
      for (StringRef rest : llvm::drop_begin(llvm::split(line, '@')))
        if (StringRef used = symbolAt(rest); count(used) != 0)
          kept.insert_range(index.lookup(used));
        else if (std::string &declaration = declarations[used];
                 declaration.empty())
          declaration = declarationFor(line, used);
  }
  std::string body;
  print(
      *root,
      [&](const Node &node) {
        return node.symbol.empty() || !node.members.empty() ||
               kept.contains(&node);
      },
      body);
  body.insert(body.size() - root->tail.size(),
              llvm::join(llvm::make_second_range(declarations), ""));
  bool needsTrailer = StringRef(body).contains("#loc") ||
                      StringRef(body).contains("dense_resource");
  return aliases + body + (needsTrailer ? trailer : "");
}

} // namespace plumb
