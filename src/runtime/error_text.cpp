#include "runtime/error_text.hpp"

#include <algorithm>  // IWYU pragma: keep
#include <array>
#include <string_view>

#include "runtime/log.hpp"

namespace clblast {
namespace {

struct NamedStatus {
  int code;
  const char* name;
};

#define OURS(name) \
  NamedStatus { static_cast<int>(StatusCode::k##name), #name }
#define OPENCL(name) \
  NamedStatus { name, #name }

constexpr std::array kNames{OURS(Success),
                            OURS(OpenCLCompilerNotAvailable),
                            OURS(TempBufferAllocFailure),
                            OURS(OpenCLOutOfResources),
                            OURS(OpenCLOutOfHostMemory),
                            OURS(OpenCLBuildProgramFailure),
                            OURS(InvalidValue),
                            OURS(InvalidCommandQueue),
                            OURS(InvalidMemObject),
                            OURS(InvalidBinary),
                            OURS(InvalidBuildOptions),
                            OURS(InvalidProgram),
                            OURS(InvalidProgramExecutable),
                            OURS(InvalidKernelName),
                            OURS(InvalidKernelDefinition),
                            OURS(InvalidKernel),
                            OURS(InvalidArgIndex),
                            OURS(InvalidArgValue),
                            OURS(InvalidArgSize),
                            OURS(InvalidKernelArgs),
                            OURS(InvalidLocalNumDimensions),
                            OURS(InvalidLocalThreadsTotal),
                            OURS(InvalidLocalThreadsDim),
                            OURS(InvalidGlobalOffset),
                            OURS(InvalidEventWaitList),
                            OURS(InvalidEvent),
                            OURS(InvalidOperation),
                            OURS(InvalidBufferSize),
                            OURS(InvalidGlobalWorkSize),
                            OURS(InvalidMatrixA),
                            OURS(InvalidMatrixB),
                            OURS(InvalidMatrixC),
                            OURS(InvalidVectorX),
                            OURS(InvalidVectorY),
                            OURS(InvalidVectorZ),
                            OURS(InvalidVectorScalar),
                            OURS(InvalidDimension),
                            OURS(InvalidBatchCount),
                            OURS(InvalidLeadDimA),
                            OURS(InvalidLeadDimB),
                            OURS(InvalidLeadDimC),
                            OURS(InvalidIncrementX),
                            OURS(InvalidIncrementY),
                            OURS(InvalidIncrementZ),
                            OURS(InsufficientMemoryA),
                            OURS(InsufficientMemoryB),
                            OURS(InsufficientMemoryC),
                            OURS(InsufficientMemoryX),
                            OURS(InsufficientMemoryY),
                            OURS(InsufficientMemoryZ),
                            OURS(InsufficientMemoryScalar),
                            OURS(InsufficientMemoryTemp),
                            OURS(NotImplemented),
                            OURS(InvalidOverrideKernel),
                            OURS(MissingOverrideParameter),
                            OURS(InvalidLocalMemUsage),
                            OURS(NoHalfPrecision),
                            OURS(NoDoublePrecision),
                            OURS(DatabaseError),
                            OURS(UnknownError),
                            OURS(UnexpectedError),
                            OPENCL(CL_DEVICE_NOT_FOUND),
                            OPENCL(CL_DEVICE_NOT_AVAILABLE),
                            OPENCL(CL_PROFILING_INFO_NOT_AVAILABLE),
                            OPENCL(CL_MEM_COPY_OVERLAP),
                            OPENCL(CL_MAP_FAILURE),
                            OPENCL(CL_MISALIGNED_SUB_BUFFER_OFFSET),
                            OPENCL(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                            OPENCL(CL_INVALID_DEVICE_TYPE),
                            OPENCL(CL_INVALID_PLATFORM),
                            OPENCL(CL_INVALID_DEVICE),
                            OPENCL(CL_INVALID_CONTEXT),
                            OPENCL(CL_INVALID_QUEUE_PROPERTIES),
                            OPENCL(CL_INVALID_HOST_PTR),
                            OPENCL(CL_INVALID_PROPERTY)};

// What follows the subject.
const char* Wording(const Error& error) {
  if (error.wording != nullptr) return error.wording;
  switch (error.reason) {
    case Reason::kOther: break;
    case Reason::kCallFailed: return "failed";
    case Reason::kNullPointer: return "is a null pointer";
    case Reason::kNullBuffer: return "is null";
    case Reason::kNotAMemoryObject: return "is not a memory object";
    case Reason::kNotABuffer: return "is an image or a pipe, not a buffer";
    case Reason::kOtherContext: return "belongs to another context than the queue";
    case Reason::kBufferTooSmall: return "holds {} bytes, but must hold at least {}";
    case Reason::kOutsideAnyBuffer: return "cannot hold the operand: it reaches outside any buffer";
    case Reason::kZero: return "is 0";
    case Reason::kTooSmall: return "is {}, but must be at least {}";
    case Reason::kTooLarge: return "is {}, but must be at most {}";
    case Reason::kUnnamedValue: return "is {}, which is not one of its named values";
    case Reason::kOutputsOverlap: return "shares elements with another output";
    case Reason::kItemsOverlap: return "shares elements with that of item {}";
    case Reason::kNotReal: return "has an imaginary part, but must be real";
    case Reason::kWrongLength: return "has {} elements, but must have {}";
    case Reason::kWrongRows: return "has {} rows, but must have {}";
    case Reason::kWrongCols: return "has {} columns, but must have {}";
    case Reason::kWrongType: return "has another element type than the other operands";
    case Reason::kUnsupportedType: return "has an element type that this operation does not take";
    case Reason::kUnsupportedStructure: return "has a structure or storage that this operation does not take";
    case Reason::kUnsupportedMemory: return "lies in a kind of memory that cannot be used here";
    case Reason::kMisaligned: return "has an address that is not a multiple of its elements' {} bytes";
    case Reason::kNotWritable: return "is an output, but is read-only";
    case Reason::kOutsideMatrix: return "does not lie inside the matrix that it was taken from";
  }
  return "";
}

}  // namespace

const char* NameOf(StatusCode status) {
  const auto found = std::ranges::find(kNames, static_cast<int>(status), &NamedStatus::code);
  return found != kNames.end() ? found->name : "an unknown status";
}

TextBuffer Describe(const Error& error) {
  TextBuffer text;
  std::string_view rest = Wording(error);
  if (error.item != kNoItem) text << "item " << error.item << ": ";
  text << error.subject << (rest.empty() ? "" : " ");
  for (const std::uint64_t number : error.numbers) {
    const size_t gap = rest.find("{}");
    if (gap == std::string_view::npos) break;
    text << rest.substr(0, gap);
    if (error.reason == Reason::kUnnamedValue) {
      text << static_cast<std::int64_t>(number);
    } else {
      text << number;
    }
    rest.remove_prefix(gap + 2);
  }
  text << rest;
  if (error.reason == Reason::kCallFailed)
    text << " with " << NameOf(error.status) << " (" << static_cast<int>(error.status) << ')';
  return text;
}

void LogFailure(const char* function, const Error& error) {
  if (CurrentLogLevel() != LogLevel::kSilent) [[unlikely]]
    Say("%s: %s", function, Describe(error).data());
}

}  // namespace clblast
