// From the caller's items to a Group.
#pragma once

#include "api/checks/checks.hpp"
#include "operations/group.hpp"

namespace clblast::checks {

using operations::Group;

struct GroupArguments {
  struct Pointer {
    const Role& role;
    const clblast_expected_pointer& first;
  };

  std::span<const clblast_expected_product_item> items;
  Layout layout;
  Pointer a, b, c;
};

// An error names the first item that a single product would be refused for.
Result<Group> CheckGroup(const Request& request, const GroupArguments& arguments);

}  // namespace clblast::checks
