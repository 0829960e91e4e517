// Each study prints tables that show what one host-side technique is worth, all else equal.
#pragma once

#include "common/timing.hpp"

namespace bench {

void StudyExceptions();
void StudyInlining();
void StudyHandles();
void StudyMarshalling();
void StudyShapes();

inline constexpr Schedule kStudySchedule{21, 0.003, 0.02};

using Table = std::vector<std::vector<std::string>>;

// Times the contenders side by side, and adds a row with a cell for each, in order.
void AddTimedRow(Table& table, const std::string& name, const std::vector<Contender>& contenders);

// The instructions that this thread runs in one warm call, counted by single-stepping a copy of the process.
std::string CountInstructions(const std::function<void()>& call);

// One build's Axpy on two small buffers.
class AxpyCalls {
 public:
  AxpyCalls(const std::string& library, harness::Queue& queue);

  clblast::StatusCode Refused() const { return Call(0, 1); }
  clblast::StatusCode Launched() const { return Call(kLength, 1); }
  // Passes every check, and then has nothing to launch.
  clblast::StatusCode Checked() const { return Call(kLength, 0); }

  [[nodiscard]] std::array<cl_mem, 2> buffers() const { return {x_.get(), y_.get()}; }

 private:
  static constexpr size_t kLength = 64;

  [[nodiscard]] clblast::StatusCode Call(size_t n, float alpha) const {
    return axpy_(n, alpha, x_.get(), 0, 1, y_.get(), 0, 1, queue_, nullptr);
  }

  decltype(&clblast::Axpy<float>) axpy_;
  cl_command_queue* queue_;
  harness::opencl::Buffer x_, y_;
};

// Rows for the three kinds of call, timed and then counted, with a column for each build.
void AddCallRows(Table& table, const harness::Queue& queue, const std::vector<AxpyCalls>& builds);

// A problem on one library, checked against reference BLAS and ready to be timed to completion.
Contender CheckedContender(const std::string& name, const std::string& library, const std::string& text,
                           harness::Queue& queue);

}  // namespace bench
