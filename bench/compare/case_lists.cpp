// Which problems are timed.
#include <cmath>
#include <sstream>

#include "compare/suite.hpp"

namespace bench {
namespace {

void Append(std::vector<Case>& cases, const char* group, Metric metric,
            std::initializer_list<const char*> problems, Api api = Api::kCpp) {
  for (const char* problem : problems) cases.push_back(ProblemCase(group, problem, metric, api));
}

struct SizeClass {
  const char* name;
  Metric metric;
  size_t vector, level2, level3, image,
      batch;  // A typical size of each kind; draws go from half to one and a half.
};

size_t TypicalSize(const harness::Routine& routine, const std::string& key, const SizeClass& sizes) {
  const bool is_band = routine.level == '2' && (routine.Has("k") || routine.Has("kl"));
  if (key == "batch_count") return routine.Has("mode") ? 2 : sizes.batch;
  if (routine.Has("mode")) return key == "height" || key == "width" ? sizes.image : sizes.image / 2;
  if (is_band)
    return key.starts_with('k') ? sizes.image / 2
                                : sizes.level2 * (sizes.metric == Metric::kHostTime ? 1 : 20);
  if (routine.level == '2' || routine.name == "Omatcopy") return sizes.level2;
  const size_t size = routine.Has("x") ? sizes.vector : sizes.level3;
  return routine.Has("batch_count") ? std::max<size_t>(4, size / (routine.Has("x") ? sizes.batch : 6)) : size;
}

std::string Draw(const harness::Routine& routine, clblast::Precision precision, const SizeClass& sizes,
                 harness::Random& random) {
  std::ostringstream text;
  text << BlasName(routine, precision);
  for (const harness::Parameter& parameter : routine.parameters) {
    const std::string& key = parameter.name;
    if (parameter.kind == harness::Parameter::kEnum) {
      // CBLAS has one transposing value for each of the symmetric and Hermitian updates.
      std::string_view letters = harness::ValuesOf(key).letters;
      if (key == "ta" && routine.Has("triangle") && routine.Has("c"))
        letters = routine.IsHermitian() ? "nc" : "nt";
      text << ' ' << key << '=' << letters[random() % letters.size()];
    }
    const bool keeps_default = key.ends_with("_h") || key.ends_with("_w");
    if (parameter.kind != harness::Parameter::kSize || keeps_default) continue;
    size_t typical = TypicalSize(routine, key, sizes);
    // A longer sum of magnitudes would overflow a half.
    if (routine.name == "Asum" && precision == clblast::Precision::kHalf)
      typical = std::min<size_t>(typical, 80000);
    text << ' ' << key << '=' << harness::Between(random, (typical + 1) / 2, typical + typical / 2);
  }
  return text.str();
}

}  // namespace

std::vector<Case> DefaultCases() {
  std::vector<Case> cases = RefusedCases();
  std::ranges::move(AcceptedCases(), std::back_inserter(cases));
  Append(cases, "small call, to completion", Metric::kCompletion,
         {"saxpy n=64", "sdot n=64", "sgemv n=16", "sgemm n=16"});
  Append(cases, "level 1, to completion", Metric::kCompletion,
         {"saxpy n=100003", "saxpy n=1000003", "saxpy n=9999991", "sdot n=100003", "sdot n=1000003",
          "sdot n=9999991", "scopy n=1000003", "sswap n=1000003", "sscal n=3000017", "snrm2 n=1000003",
          "sasum n=1000003", "saxpy n=1000003 x_inc=2 y_inc=3", "sdot n=1000003 x_inc=3 y_inc=2",
          "zaxpy n=1000003"});
  Append(cases, "level 1, queued", Metric::kThroughput, {"saxpy n=100003", "sdot n=100003"});
  Append(cases, "level 2", Metric::kCompletion,
         {"sgemv m=3001 n=2503", "sgemv m=3001 n=2503 ta=t", "ssymv n=3001", "sgbmv n=20011 kl=11 ku=12",
          "sspmv n=3001 triangle=l", "strmv n=3001", "strsv n=2003 triangle=l", "sger m=2003 n=2503",
          "ssyr2 n=2503"});
  Append(cases, "gemm", Metric::kCompletion,
         {"sgemm n=500", "sgemm m=801 n=767 k=853 ta=t", "sgemm m=701 n=803 k=655 tb=t",
          "dgemm m=703 n=655 k=601", "cgemm m=511 n=523 k=505 tb=c", "zgemm m=503 n=501 k=509 ta=t"});
  Append(cases, "gemm", Metric::kCompletion, {"sgemm n=500"}, Api::kC);
  Append(cases, "level 3", Metric::kCompletion,
         {"ssymm m=803 n=701", "ssyrk n=803 k=701", "ssyr2k n=703 k=501 triangle=l", "strmm m=803 n=701",
          "strsm m=803 n=701 triangle=l"});
  Append(cases, "level X", Metric::kCompletion,
         {"shad n=1000003", "somatcopy m=2003 n=1501 ta=t", "sim2col channels=32 height=57 width=55",
          "scol2im channels=32 height=57 width=55",
          "sconvgemm channels=32 height=57 width=55 num_kernels=64 batch_count=2",
          "saxpyBatched n=1001 batch_count=500", "sgemmBatched n=31 batch_count=200",
          "sgemmStridedBatched n=65 batch_count=50"});
  cases.push_back(FirstCallCase());
  return cases;
}

std::vector<Case> ShapeCases() {
  std::vector<Case> cases;
  return cases;
}

std::vector<Case> SweepCases(unsigned seed) {
  constexpr std::array kClasses{SizeClass{"tiny, host time", Metric::kHostTime, 40, 10, 8, 6, 4},
                                SizeClass{"middling", Metric::kCompletion, 30000, 200, 100, 20, 20},
                                SizeClass{"large", Metric::kCompletion, 2000000, 2000, 700, 56, 60}};
  harness::Random random(seed);
  std::vector<Case> cases;
  for (const SizeClass& sizes : kClasses) {
    for (const harness::Routine& routine : harness::Catalog()) {
      const std::string group =
          std::string(sizes.name) + ", level " + static_cast<char>(std::toupper(routine.level));
      for (const clblast::Precision precision : routine.precisions) {
        for (const Api api : {Api::kCpp, Api::kC})
          cases.push_back(ProblemCase(group, Draw(routine, precision, sizes, random), sizes.metric, api));
      }
    }
  }
  return cases;
}

}  // namespace bench
