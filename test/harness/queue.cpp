#include "harness/queue.hpp"

#include <stdexcept>

namespace harness {
namespace {

size_t IndexFrom(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? 0 : std::stoul(text);
}

cl_context SharedContext() {
  static cl_context context = MakeContext().release();
  return context;
}

}  // namespace

void Require(cl_int code, const char* what) {
  if (code != CL_SUCCESS)
    throw std::runtime_error(std::string(what) + " failed with " + std::to_string(code));
}

cl_device_id ChosenDevice() {
  static cl_device_id device = [] {
    std::array<cl_platform_id, 16> platforms{};
    std::array<cl_device_id, 16> devices{};
    Require(clGetPlatformIDs(platforms.size(), platforms.data(), nullptr), "clGetPlatformIDs");
    Require(clGetDeviceIDs(platforms.at(IndexFrom("CLBLAST_PLATFORM")), CL_DEVICE_TYPE_ALL, devices.size(),
                           devices.data(), nullptr),
            "clGetDeviceIDs");
    return devices.at(IndexFrom("CLBLAST_DEVICE"));
  }();
  return device;
}

std::string DeviceText(cl_device_info key) {
  std::array<char, 1024> text{};
  Require(clGetDeviceInfo(ChosenDevice(), key, text.size(), text.data(), nullptr), "clGetDeviceInfo");
  return text.data();
}

std::string DeviceName() { return DeviceText(CL_DEVICE_NAME); }

opencl::Context MakeContext() {
  cl_device_id device = ChosenDevice();
  cl_int code = CL_SUCCESS;
  opencl::Context context(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &code));
  Require(code, "clCreateContext");
  return context;
}

opencl::Buffer MakeBuffer(cl_context context, size_t bytes, const void* contents) {
  cl_int code = CL_SUCCESS;
  opencl::Buffer buffer(clCreateBuffer(context, contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0, bytes,
                                       const_cast<void*>(contents), &code));
  Require(code, "clCreateBuffer");
  return buffer;
}

Queue::Queue(cl_context context, cl_command_queue_properties properties)
    : context_(context != nullptr ? context : SharedContext()) {
  cl_int code = CL_SUCCESS;
  handle_ = clCreateCommandQueue(context_, ChosenDevice(), properties, &code);
  Require(code, "clCreateCommandQueue");
  owner_.reset(handle_);
}

void Queue::Read(cl_mem buffer, size_t bytes, void* target) const {
  Require(clEnqueueReadBuffer(handle_, buffer, CL_TRUE, 0, bytes, target, 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
}

void Queue::Write(cl_mem buffer, size_t bytes, const void* source) const {
  // A blocking write may return before it is done, and on an out-of-order queue the next command would not
  // wait.
  cl_event event = nullptr;
  Require(clEnqueueWriteBuffer(handle_, buffer, CL_FALSE, 0, bytes, source, 0, nullptr, &event),
          "clEnqueueWriteBuffer");
  const opencl::Event owner(event);
  Require(clWaitForEvents(1, &event), "clWaitForEvents");
}

DeviceData::DeviceData(const Queue& queue, const Data& data, const Memories& memories) {
  for (size_t slot = 0; slot < kSlotCount; ++slot) {
    const std::vector<char>& bytes = data[slot].bytes;
    if (bytes.empty()) continue;
    if (memories[slot] == Memory::kBuffer) {
      owners_[slot] = MakeBuffer(queue.context(), bytes.size(), bytes.data());
      buffers_[slot] = owners_[slot].get();
    } else {
      const SharedMemory& memory = shared_[slot].emplace(queue, memories[slot], bytes.size());
      buffers_.shared[slot] = memory.block();
      memory.Copy(queue, memory.block().address, bytes.data(), bytes.size());
    }
  }
}

void DeviceData::Upload(const Queue& queue, const Data& data) const {
  for (size_t slot = 0; slot < kSlotCount; ++slot) {
    const std::vector<char>& bytes = data[slot].bytes;
    if (bytes.empty()) continue;
    if (const std::optional<SharedMemory>& memory = shared_[slot]) {
      memory->Copy(queue, memory->block().address, bytes.data(), bytes.size());
    } else {
      queue.Write(buffers_[slot], bytes.size(), bytes.data());
    }
  }
}

Data DeviceData::Download(const Queue& queue, Data like) const {
  for (size_t slot = 0; slot < kSlotCount; ++slot) {
    std::vector<char>& bytes = like[slot].bytes;
    if (bytes.empty()) continue;
    if (const std::optional<SharedMemory>& memory = shared_[slot]) {
      memory->Copy(queue, bytes.data(), memory->block().address, bytes.size());
    } else {
      queue.Read(buffers_[slot], bytes.size(), bytes.data());
    }
  }
  return like;
}

}  // namespace harness
