#pragma once

namespace clblast::cblas {

// One call that is offered to the device, and how far it got.
struct Request {
  bool only_checks = false;  // If so, it fails once its arguments have been checked.
  int bad_position = 0;      // Of the first argument that was refused, from 1.
  bool has_used_device = false;
  bool has_written = false;  // If so, the call cannot be started afresh.
};

}  // namespace clblast::cblas
