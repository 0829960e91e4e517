#include "support/hostile.hpp"

#include "support/checking.hpp"

namespace harness {
namespace {

TEST(HostileArguments, AreRefusedOrStayInsideTheirBuffers) {
  Queue queue;
  Random random = SeededByTestName();
  const std::vector<Precision> precisions(std::begin(clblast::kPrecisions), std::end(clblast::kPrecisions));
  const size_t count = ByEffort(500, 8000, 200000);
  std::map<StatusCode, size_t> seen;
  for (size_t i = 0; i < count; ++i) {
    const HostileOutcome outcome = TryHostileCall(Ours(), queue, precisions, std::ref(random));
    ASSERT_EQ(outcome.violation, std::nullopt) << outcome.call;
    ++seen[outcome.status];
  }
  EXPECT_GT(seen[StatusCode::kSuccess], count / 10);
  EXPECT_LT(seen[StatusCode::kSuccess], count / 2);
}

}  // namespace
}  // namespace harness
