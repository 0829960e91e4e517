// A problem as a call of clblast_expected_c.h.
#pragma once

#include "clblast_expected_c.h"
#include "harness/library.hpp"

namespace harness {

// Each slot in every form; a call uses the one that it takes.
struct ExpectedOperands {
  std::array<clblast_expected_vector, kSlotCount> vectors{};
  std::array<clblast_expected_matrix, kSlotCount> matrices{};
  std::array<clblast_expected_pointer, kSlotCount> pointers{};
  clblast_expected_image image{};
  std::vector<clblast_expected_product_item> products;
};

struct ExpectedOptions {
  std::vector<cl_event> waits = {};
  clblast_expected_error* error = nullptr;
  // May change the structs before the first call, in ways that the classic arguments cannot express.
  std::function<void(ExpectedOperands&)> tamper = [](ExpectedOperands&) {};
};

// Calling the result allocates nothing.
BoundCall BindExpected(const Library& library, const Problem& problem, const Buffers& buffers,
                       cl_command_queue* queue, cl_event* event, const ExpectedOptions& options = {});

}  // namespace harness
