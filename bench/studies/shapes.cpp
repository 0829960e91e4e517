// The kernel chosen by shape against the one general kernel. A batch of one is never treated specially, so it
// stands for the general kernel.
#include <iostream>

#include "studies/study.hpp"

namespace bench {

void StudyShapes() {
  harness::Queue queue;
  Table table{{"rows of A times a vector of 100,000", "stock", "general kernel", "chosen by shape"}};
  for (const int rows : {1, 2, 4, 8, 16, 32}) {
    const std::string m = " m=" + std::to_string(rows);
    AddTimedRow(table, std::to_string(rows),
                {CheckedContender("stock", STOCK_CLBLAST_FILE, "sgemv n=100000" + m, queue),
                 CheckedContender("general", OURS_FILE, "sgemmBatched n=1 k=100000" + m, queue),
                 CheckedContender("chosen", OURS_FILE, "sgemv n=100000" + m, queue)});
  }
  std::cout << FormatTable(table);
}

}  // namespace bench
