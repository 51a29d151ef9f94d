#include "fuzz/protocol/Messages.h"
#include "fuzz/protocol/Wire.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

std::string bytesOfAReply() {
  CheckReply reply{Status::Failure, {{"l'été.mlir", 3, 4}, {"a\0b", 3}}};
  reply.patterns = {{"One", 1}, {"Two", 2}};
  reply.verdicts.skip(Property::Rollback, Skip::Budget);
  reply.verdicts.add({Property::Contract,
                      ContractBreach{{"Mine"}, ErasedTwice{"x.op"}},
                      {"pass", false, UndoScene{StepRef{"Failed"}}}});
  std::string bytes;
  wire::write(Reply(reply), bytes);
  return bytes;
}

TEST(Wire, EvidenceArrivesTyped) {
  std::string bytes = bytesOfAReply();
  Reply arrived;
  wire::Reader reader(bytes);
  reader.read(arrived);
  ASSERT_TRUE(reader.isComplete());
  const auto &reply = std::get<CheckReply>(arrived);
  EXPECT_EQ(reply.error, (Remark{{"l'été.mlir", 3, 4}, {"a\0b", 3}}));
  EXPECT_EQ(reply.patterns.at("Two"), 2U);
  EXPECT_EQ(reply.verdicts[Property::Rollback].skip, Skip::Budget);
  const Finding &finding = reply.findings().at(0);
  const auto &contract = std::get<ContractBreach>(finding.violation);
  EXPECT_EQ(std::get<ErasedTwice>(contract.breach).op, "x.op");
  EXPECT_EQ(std::get<UndoScene>(finding.evidence.scene).failedStep->pattern,
            "Failed");
}

TEST(Wire, AMessageThatWasCutShortIsIncomplete) {
  std::string bytes = bytesOfAReply();
  for (size_t size = 0; size < bytes.size(); ++size) {
    Reply arrived;
    wire::Reader reader(llvm::StringRef(bytes).take_front(size));
    reader.read(arrived);
    EXPECT_FALSE(reader.isComplete()) << size;
  }
}

TEST(Wire, TheHandshakeWouldShowANewField) {
  struct Old {
    std::vector<Input> inputs;
  };
  struct New {
    std::vector<Remark> inputs;
  };
  std::string before, after;
  wire::describe(Old(), before);
  wire::describe(New(), after);
  EXPECT_NE(before, after);
}

} // namespace
} // namespace plumb
