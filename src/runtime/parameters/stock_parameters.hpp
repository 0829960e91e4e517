// Stock CLBlast's kernel and parameter names, which only the classic tuning functions and version 1 tuning
// files use. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/parameters/tuning_file.hpp"

namespace clblast {

struct StockParameter {
  std::string_view kernel, name;
  size_t usual;  // What it reads as where it stands for nothing of ours.
};

std::span<const StockParameter> StockParameters();

// A parameter of stock's that stands for one of ours.
struct StockAlias {
  std::string_view kernel_set;
  std::string_view stock_kernel, stock_name;
  std::string_view group, field;
};

std::span<const StockAlias> StockAliases();

// Whether these values of stock's kernel could only have been meant for our CPU kernel.
bool IsMeantForCpuSet(const TuningEntry& stock_entry);

struct Translation {
  std::vector<TuningEntry> ours;
  TuningEntry rest;  // Under stock's names still: the parameters that stand for nothing.
};

Translation Translate(const TuningEntry& stock_entry);

}  // namespace clblast
