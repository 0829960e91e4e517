// Variables as users type them. The library reads some only once, so each test runs in a child.
#include "support/child.hpp"
#include "support/direct.hpp"
#include "support/launches.hpp"

namespace harness {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

void MakeRefusedCall() {
  Queue queue;
  EXPECT_EQ(clblast::Scal<float>(0, 2, nullptr, 0, 1, queue.pointer()), StatusCode::kInvalidDimension);
}

TEST(Settings, AreTrimmedAndBlindToCase) {
  InChild({{"CLBLAST_KERNELS", "gpu "}}, IsEmpty(), [] { EXPECT_FALSE(UsesCpuSet()); });
  InChild({{"CLBLAST_KERNELS", "\tCPU\r\n"}}, IsEmpty(), [] { EXPECT_TRUE(UsesCpuSet()); });
  InChild({{"CLBLAST_KERNELS", "  "}}, IsEmpty(), [] { EXPECT_TRUE(ComputesRight("saxpy")); });
}

TEST(Settings, AMisspeltKernelSetFailsEveryCallAndGetsOneLine) {
  InChild({{"CLBLAST_KERNELS", "gup"}},
          AllOf(HasSubstr("CLBLAST_KERNELS is 'gup', but must be 'cpu' or 'gpu'"), IsOneLine()), [] {
            EXPECT_FALSE(ComputesRight("saxpy"));
            EXPECT_FALSE(ComputesRight("sdot"));
          });
}

TEST(Settings, TheLogCanBeTurnedOffAndOn) {
  for (const char* off : {"0", "off", "OFF ", "false", "no"})
    InChild({{"CLBLAST_LOG", off}}, IsEmpty(), MakeRefusedCall);
  for (const char* on : {"1", "on", " Errors\r"})
    InChild({{"CLBLAST_LOG", on}}, AllOf(HasSubstr("n is 0"), IsOneLine()), MakeRefusedCall);
  InChild({{"CLBLAST_LOG", "verbose"}},
          AllOf(HasSubstr("CLBLAST_LOG is 'verbose', but must be"), HasSubstr("n is 0")), MakeRefusedCall);
}

}  // namespace
}  // namespace harness
