#include "support/hostile.hpp"

#include "support/checking.hpp"

namespace harness {
namespace {

TEST(HostileArguments, AreRefusedOrStayInsideTheirBuffers) {
  Queue queue;
  Random random = SeededByTestName();
  const std::vector<Precision> precisions(std::begin(clblast::kPrecisions), std::end(clblast::kPrecisions));
  const size_t count = ByEffort(1000, 16000, 400000);
  std::map<Interface, size_t> made, accepted;
  for (size_t i = 0; i < count; ++i) {
    const HostileOutcome outcome = TryHostileCall(Ours(), queue, precisions, std::ref(random));
    ASSERT_EQ(outcome.violation, std::nullopt) << outcome.call;
    ASSERT_NE(outcome.status, StatusCode::kOpenCLBuildProgramFailure) << outcome.call;
    ++made[outcome.interface];
    accepted[outcome.interface] += outcome.status == StatusCode::kSuccess ? 1 : 0;
  }
  for (const Interface interface : {Interface::kC, Interface::kExpected}) {
    EXPECT_GT(accepted[interface], made[interface] / 10);
    EXPECT_LT(accepted[interface], made[interface] / 2);
  }
}

}  // namespace
}  // namespace harness
