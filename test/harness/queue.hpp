// An OpenCL context and queue, with a problem's buffers in it. Failures throw.
#pragma once

#include <memory>

#include "harness/library.hpp"
#include "opencl/handles.hpp"

namespace harness {

namespace opencl = clblast::opencl;

void Require(cl_int code, const char* what);

// Chosen by CLBLAST_PLATFORM and CLBLAST_DEVICE.
cl_device_id ChosenDevice();
std::string DeviceText(cl_device_info key);
std::string DeviceName();

opencl::Context MakeContext();
opencl::Buffer MakeBuffer(cl_context context, size_t bytes, const void* contents = nullptr);

class Queue {
 public:
  // With no context given, it shares one with every other such queue.
  explicit Queue(cl_context context = nullptr, cl_command_queue_properties properties = 0);

  [[nodiscard]] cl_context context() const { return context_; }
  [[nodiscard]] cl_command_queue get() const { return handle_; }
  cl_command_queue* pointer() { return &handle_; }
  void Finish() const { Require(clFinish(handle_), "clFinish"); }
  void Read(cl_mem buffer, size_t bytes, void* target) const;
  void Write(cl_mem buffer, size_t bytes, const void* source) const;

 private:
  cl_context context_;
  cl_command_queue handle_;
  opencl::Queue owner_;
};

// Nothing that is enqueued after it runs until it is opened.
class Gate {
 public:
  explicit Gate(const Queue& queue) : event_(clCreateUserEvent(queue.context(), nullptr)) {
    cl_event event = event_.get();
    Require(clEnqueueBarrierWithWaitList(queue.get(), 1, &event, nullptr), "clEnqueueBarrierWithWaitList");
  }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() { Open(); }

  void Open() {
    if (event_) clSetUserEventStatus(event_.get(), CL_COMPLETE);
    event_.reset();
  }

 private:
  opencl::Event event_;
};

// Whether the chosen device has this kind of memory.
bool HasMemory(Memory memory);

// An allocation of SVM or USM. The queue is finished before it is freed.
class SharedMemory {
 public:
  SharedMemory(const Queue& queue, Memory kind, size_t bytes);

  [[nodiscard]] SharedBlock block() const { return {.address = owner_.get(), .bytes = bytes_}; }
  // Either end may be in this memory. It returns when it is done.
  void Copy(const Queue& queue, void* target, const void* source, size_t bytes) const;

 private:
  Memory kind_;
  size_t bytes_;
  std::shared_ptr<char> owner_;
};

class DeviceData {
 public:
  DeviceData(const Queue& queue, const Data& data, const Memories& memories = {});

  [[nodiscard]] const Buffers& buffers() const { return buffers_; }
  void Upload(const Queue& queue, const Data& data) const;
  // `like` gives the sizes and the precision.
  [[nodiscard]] Data Download(const Queue& queue, Data like) const;

 private:
  std::array<opencl::Buffer, kSlotCount> owners_;
  std::array<std::optional<SharedMemory>, kSlotCount> shared_;
  Buffers buffers_{};
};

}  // namespace harness
