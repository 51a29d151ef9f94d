#include "fuzz/supervisor/dumps/Neighbours.h"

namespace plumb {

/// Null if no dump says which pass has run between the two.
static const DumpHeader *passBetween(const DumpHeader &old,
                                     const DumpHeader &now) {
  if (!old.isAfter)
    return &old;
  return now.isAfter ? &now : nullptr;
}

void Neighbours::pair(const DumpHeader &pass, const Version &old,
                      std::string before, const Version &now, std::string after,
                      bool isPieced) {
  if (old.dump.header.hasFailed)
    return;
  compare({pass,
           std::move(before),
           std::move(after),
           {now.dump.header, "", now.dump.error,
            old.dump.isDamaged || now.dump.isDamaged},
           now.isGeneric && !old.isGeneric,
           isPieced});
}

void Neighbours::add(Dump dump) {
  if (dump.followsResult)
    finish();
  OpHead head = OpHead::of(dump.text);
  if (head.isModule() && !(current && current->count(head.symbol) != 0))
    return addModule(std::move(dump), head);
  if (head.symbol.empty())
    return note(
        {dump.header.position,
         dump.isDamaged
             ? "this dump is cut off; add --mlir-disable-threading, and let "
               "only one process write to the log"
             : "this dump is of an op without a name; add "
               "--mlir-print-ir-module-scope --mlir-disable-threading"});
  std::tie(dump.header.anchor, dump.header.symbol) =
      std::pair(head.name, head.symbol);
  addFunction(std::move(dump), head);
}

std::string Neighbours::complete(const std::string &function,
                                 StringRef symbol) {
  // The pass on the module may have changed the callees since.
  if (!current || !module->dump.header.isAfter)
    return ModuleText(function).slice(symbol);
  current->put(function);
  return current->slice(symbol);
}

void Neighbours::addFunction(Dump dump, const OpHead &head) {
  const std::string &symbol = head.symbol;
  Version now{std::move(dump), head.isGeneric};
  const DumpHeader &header = now.dump.header;
  auto last = lasts.find(symbol);
  bool followsItsStart = last != lasts.end() &&
                         !last->second.dump.header.isAfter && header.isAfter &&
                         last->second.dump.header.pass == header.pass;
  bool isAmbiguous = current && current->count(symbol) > 1;
  if (isAmbiguous && header.isAfter && !followsItsStart) {
    note({header.position,
          "several functions have this name; add --mlir-print-ir-module-scope "
          "--mlir-disable-threading"});
  } else if (last != lasts.end()) {
    const Version &old = last->second;
    auto withCallees = [&](const std::string &text) {
      return isAmbiguous ? ModuleText(text).slice(symbol)
                         : complete(text, symbol);
    };
    if (const DumpHeader *pass = passBetween(old.dump.header, header);
        pass && (followsItsStart || !isAmbiguous) &&
        old.dump.text != now.dump.text) {
      std::string before = withCallees(old.dump.text),
                  after = withCallees(now.dump.text);
      // An inliner runs passes on a function between its own changes to it.
      bool mayBeInlined =
          !followsItsStart && (!current || !module->dump.header.isAfter) &&
          StringRef(before).count('@') != StringRef(after).count('@');
      if (mayBeInlined)
        note(
            {header.position,
             "not compared: calls have changed, and the callees are not in the "
             "dump; add --mlir-print-ir-before-all --mlir-print-ir-after-all"});
      else
        pair(*pass, old, std::move(before), now, std::move(after),
             /*isPieced=*/true);
    } else if (header.hasFailed) {
      pair(header, old, "", now, "", /*isPieced=*/true);
    }
  } else if (header.isAfter && current && module->dump.header.isAfter &&
             current->count(symbol) != 0) {
    std::string before = current->slice(symbol);
    pair(header, *module, std::move(before), now,
         complete(now.dump.text, symbol), /*isPieced=*/true);
  } else if (header.isAfter) {
    note(
        {header.position,
         "no dump has the input of this pass; add --mlir-print-ir-before-all"});
  }
  if (module && !module->dump.header.isAfter && !isAmbiguous)
    firsts.try_emplace(symbol, now);
  lasts.insert_or_assign(symbol, std::move(now));
}

void Neighbours::settleModulePass() {
  for (const Version &function : llvm::make_second_range(firsts))
    current->put(function.dump.text);
  pair(module->dump.header, *module, module->dump.text, firsts.begin()->second,
       current->whole(), /*isPieced=*/true);
}

void Neighbours::addModule(Dump dump, const OpHead &head) {
  Version now{std::move(dump), head.isGeneric};
  const DumpHeader &header = now.dump.header;
  ModuleText text(now.dump.text);
  if (current &&
      (current->name != text.name || !current->sharesSymbolWith(text)) &&
      module->dump.header.isAfter)
    finish();

  // A pass on the module may run others on its functions.
  bool followsItsStart = module && !module->dump.header.isAfter &&
                         header.isAfter &&
                         module->dump.header.pass == header.pass;
  if (!followsItsStart) {
    for (const auto &[symbol, old] : lasts)
      if (!old.dump.header.isAfter && text.count(symbol) == 1) {
        ModuleText earlier(text.slice(symbol));
        earlier.put(old.dump.text);
        pair(old.dump.header, old, earlier.slice(symbol), now,
             text.slice(symbol), /*isPieced=*/true);
      }
  }
  const DumpHeader *pass =
      module ? passBetween(module->dump.header, header) : nullptr;
  if (pass && !followsItsStart && !firsts.empty()) {
    settleModulePass();
  } else if (pass && !followsItsStart && !lasts.empty()) {
    if (llvm::all_of(llvm::make_first_range(lasts), [&](StringRef symbol) {
          return current->count(symbol) <= 1;
        })) {
      for (const Version &function : llvm::make_second_range(lasts))
        current->put(function.dump.text);
      pair(*pass, *module, current->whole(), now, now.dump.text,
           /*isPieced=*/true);
    }
  } else if (pass && !pass->symbol.empty()) {
    pair(*pass, *module, current->slice(pass->symbol), now,
         text.slice(pass->symbol), /*isPieced=*/false);
  } else if (pass) {
    pair(*pass, *module, module->dump.text, now, now.dump.text,
         /*isPieced=*/false);
  } else if (!module && header.isAfter) {
    note(
        {header.position,
         "no dump has the input of this pass; add --mlir-print-ir-before-all"});
  }
  firsts.clear();
  lasts.clear();
  current = std::move(text);
  module = std::move(now);
}

void Neighbours::finish() {
  auto noteIfOpen = [&](const Version &last) {
    if (!last.dump.header.isAfter)
      note({last.dump.header.position, "no dump has the output of this pass; "
                                       "add --mlir-print-ir-after-all"});
  };
  if (!firsts.empty())
    settleModulePass();
  else if (module)
    noteIfOpen(*module);
  llvm::for_each(llvm::make_second_range(lasts), noteIfOpen);
  module.reset();
  current.reset();
  firsts.clear();
  lasts.clear();
}

} // namespace plumb
