// Checks what the engine's options make it say: the notes of `explain`, the
// counts of `stats`, and the casts that each `placement` leaves.

#include "generators/drills/Fixture.h"

namespace plumb::drill {

static void explainChain(Drill &drill) {
  Fixture fixture(drill);
  SmallVector<unsigned> widths{32};
  for (unsigned left = drill.choices.count(3); left != 0; --left)
    widths.push_back(32);
  widths.push_back(8);
  bool splits = drill.choices.chance(40),
       hasConverter = drill.choices.chance(50),
       explains = !drill.choices.chance(20);
  // Two other replacements have no part in the chain: one concerns another
  // value, and the other leads into the chain from a value that nobody uses.
  Value unrelated = fixture.value(), unused = fixture.value(),
        value = fixture.value();
  fixture.use({value, unrelated});
  std::vector<std::string> wanted;
  auto name = [](unsigned width) {
    return join("result #0 of 'drill.value' ('i", width, "')");
  };
  TypeConverter converter;
  compat::EngineOptions options(explains ? "explain=1" : "explain=0");
  fixture.run(
      [&](Rewriter &rewriter) {
        rewriter.replaceOp(unrelated.getDefiningOp(), fixture.create(rewriter));
        rewriter.replaceOp(unused.getDefiningOp(), value);
        for (auto [from, to] : llvm::zip(widths, llvm::drop_begin(widths))) {
          SmallVector<Value> next{fixture.create(rewriter, to)};
          wanted.push_back(
              join("pattern 'drill' replaced ", name(from), " by ", name(to)));
          if (splits && to != from) {
            next.push_back(fixture.create(rewriter, to));
            wanted.back() += ", " + name(to);
          }
          rewriter.replaceOpWithMultiple(value.getDefiningOp(), {next});
          value = next.front();
        }
      },
      hasConverter ? &converter : nullptr);
  drill.tell("replace a value along the widths ", widths);
  // The first note shows the live user, and the last one the converter.
  ArrayRef<std::string> notes = fixture.trial.notes;
  if (!drill.expect("the number of notes", notes.size(),
                    explains ? wanted.size() + 2 : 1) ||
      !explains)
    return;
  drill.expect("the chain in the notes", notes.drop_front().drop_back().vec(),
               wanted);
  drill.expect(
      "the last note", notes.back(),
      hasConverter
          ? "the type converter of pattern 'drill' has no source "
            "materialization for these types"
          : "pattern 'drill' gave no type converter to build this cast");
}

/// Several patterns need a cast of one value, and several legal ops need a cast
/// of another.
static void countCasts(Drill &drill) {
  Fixture fixture(drill);
  unsigned pieces = 1 + drill.choices.count(2),
           patterns = 1 + drill.choices.count(3),
           users = 1 + drill.choices.count(3);
  StringRef placement = drill.choices.pick(std::array<StringRef, 5>{
      "", "always", "dominance", "same-block", "one-to-one"});
  bool reports = !drill.choices.chance(20);
  TypeConverter converter;
  addRule(converter, drill.type(32), SmallVector<Type>(pieces, drill.type(8)));
  addMaterializations(converter);
  Value kept = fixture.value(), replaced = fixture.value();
  for (unsigned left = users; left != 0; --left)
    fixture.use(replaced);
  for (unsigned left = patterns; left != 0; --left)
    fixture.addTrigger(kept);
  fixture.onTriggers(
      [&](Operation *trigger, ArrayRef<ValueRange> operands,
          Rewriter &rewriter) {
        rewriter.insert(drill.makeOp("drill.use", {}, operands.front()));
        SmallVector<Value> next;
        while (replaced && next.size() < pieces)
          next.push_back(fixture.create(rewriter, 8));
        if (replaced)
          rewriter.replaceOpWithMultiple(
              std::exchange(replaced, {}).getDefiningOp(), {next});
        rewriter.eraseOp(trigger);
        return success();
      },
      &converter);
  std::string options = join("stats=", reports ? 1 : 0,
                             placement.empty() ? "" : ",placement=", placement);
  drill.tell(patterns, " patterns and ", users, " legal ops need casts of ",
             pieces, " pieces, with ", options);
  // The remark is printed too unless its handler prints something.
  compat::EngineOptions given(options);
  fixture.convert();

  bool atUser =
      placement == "always" || (placement == "one-to-one" && pieces != 1);
  bool shares = !atUser && (drill.rollback || !placement.empty());
  unsigned targets = shares ? 1 : patterns, sources = atUser ? users : 1;
  drill.expect("the number of casts", countOps(*fixture.root, "drill.cast"),
               targets + sources);
  if (!drill.expect("the number of remarks", fixture.trial.remarks.size(),
                    reports ? 1 : 0) ||
      !reports)
    return;
  drill.expect(
      "the statistics",
      StringRef(fixture.trial.remarks.front()).split(" inverting").first.str(),
      join("engine statistics: casts_built=",
           targets + sources + (atUser ? 1 : 0), " casts_reused=",
           patterns - targets, " casts_kept=", targets + sources));
}

static void explainArgument(Drill &drill) {
  Fixture fixture(drill);
  Block *block = fixture.nest(drill.type(32));
  drill.append(*block, "drill.use", {}, block->getArguments());
  TypeConverter::SignatureConversion signature(1);
  signature.addInputs(0, drill.type(8));
  compat::EngineOptions options("explain=1");
  fixture.run([&](Rewriter &rewriter) {
    rewriter.applySignatureConversion(block, signature);
  });
  drill.expectThat(
      "a note names the block arguments",
      llvm::is_contained(fixture.trial.notes,
                         "pattern 'drill' replaced block argument #0 "
                         "('i32') by block argument #0 ('i8')"));
}

/// Only a user that stays needs a cast, however the engine looks for one.
static void countNeededCasts(Drill &drill) {
  Fixture fixture(drill);
  TypeConverter converter;
  addMaterializations(converter);
  Value value = fixture.value();
  Operation *user = fixture.use(value);
  bool stays = drill.choices.chance(40);
  std::string options = join(
      "stats=1,inverse=",
      drill.choices.pick(std::array{"eager", "lazy", "incremental", "none"}));
  drill.tell("replace a value whose user ", stays ? "stays" : "is erased",
             ", with ", options);
  auto replace = [&](Rewriter &rewriter) {
    if (!stays)
      rewriter.eraseOp(user);
    for (unsigned width : {32, 8}) {
      Value next = fixture.create(rewriter, width);
      rewriter.replaceOp(std::exchange(value, next).getDefiningOp(), next);
    }
  };
  compat::EngineOptions given(options);
  fixture.run(replace, &converter);
  std::string remarks = join(fixture.trial.remarks);
  drill.expect("the work on casts is timed",
               StringRef(remarks).contains("casting_ns=0"), false);
  drill.expect("a cast is built", !StringRef(remarks).contains("casts_built=0"),
               stays);
}

static void giveUnknownOption(Drill &drill) {
  Fixture fixture(drill);
  compat::EngineOptions options(drill.choices.chance(50) ? "stats=2"
                                                         : "fast=1");
  drill.expect("a conversion with an unknown option succeeds",
               fixture.run([](Rewriter &) {}), false);
  drill.expect("the number of errors", fixture.trial.errors.size(), 1);
}

void drillReports(Drill &drill) {
  explainChain(drill);
  explainArgument(drill);
  countCasts(drill);
  countNeededCasts(drill);
  giveUnknownOption(drill);
}

} // namespace plumb::drill
