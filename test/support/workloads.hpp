// Problems that between them take every path through the runtime.
#pragma once

#include "support/checking.hpp"

namespace harness {

// One launch, two with scratch, a transfer, and none.
inline std::vector<std::string> RuntimePaths() {
  return {"saxpy n=50",
          "sdot n=200000",
          "ssymv n=600",
          "strmv n=600",
          "strmm m=450 n=21",
          "strsm m=150 n=40",
          "sgemm m=4 n=4 k=100000",
          "sgemmBatched n=5 batch_count=40",
          "ssyr alpha=0"};
}

// What only clblast_expected_c.h has, in its ways through the runtime.
inline std::vector<std::string> NativePaths() {
  return {"sdot n=200000 x_type=b y_type=h",    "scopy n=50 y_type=b",
          "sgemv m=30 n=40 a_type=h",           "sgemm m=30 n=40 a_type=h",
          "sgemvBatched n=5 batch_count=40",    "strsmBatched n=5 batch_count=40",
          "sgemmGrouped most=9 batch_count=40", "sgemm m=30 n=40 a_in=svm b_in=svm"};
}

// Those, and a small problem for every operation.
inline std::vector<std::string> EveryPath() {
  std::vector<std::string> problems = RuntimePaths();
  std::ranges::copy(NativePaths(), std::back_inserter(problems));
  for (const Routine& routine : WholeCatalog())
    problems.push_back(BlasName(routine, routine.precisions.front()) + " n=20");
  return problems;
}

inline std::string PathName(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace_if(
      name, [](char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

}  // namespace harness
