// Which problems are timed.
#include <cmath>

#include "compare/drawing.hpp"
#include "compare/suite.hpp"

namespace bench {
namespace {

void Append(std::vector<Case>& cases, const char* group, Metric metric,
            std::initializer_list<const char*> problems, Api api = Api::kCpp) {
  for (const char* problem : problems)
    cases.push_back(ProblemCase(group, problem, {.metric = metric, .api = api}));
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
  if (routine.level == '2' || routine.Is({"Omatcopy", "FillMatrix"})) return sizes.level2;
  if (key == "least") return 2;
  const bool has_only_vectors = !routine.Has("a");
  const size_t size = has_only_vectors ? sizes.vector : sizes.level3;
  return routine.IsBatch() ? std::max<size_t>(6, size / (has_only_vectors ? sizes.batch : 6)) : size;
}

std::string DrawProblem(const harness::Routine& routine, clblast::Precision precision, const SizeClass& sizes,
                        harness::Random& random) {
  std::string text = DrawChoices(routine, precision, random);
  for (const harness::Parameter& parameter : routine.parameters) {
    const std::string& key = parameter.name;
    const bool keeps_default = key.ends_with("_h") || key.ends_with("_w");
    if (parameter.kind != harness::Parameter::kSize || keeps_default) continue;
    size_t typical = TypicalSize(routine, key, sizes);
    // A longer sum of magnitudes would overflow a half.
    if (routine.name == "Asum" && precision == clblast::Precision::kHalf)
      typical = std::min<size_t>(typical, 80000);
    text += Setting(key, harness::Between(random, (typical + 1) / 2, typical + typical / 2));
  }
  return text;
}

std::string DrawTypes(const harness::Routine& routine, harness::Random& random) {
  std::string text;
  for (const harness::Parameter& operand : routine.Operands()) {
    // The first is not float, so that it is a mixture.
    const size_t choices = harness::kMixableTypes.size() - (text.empty() ? 1 : 0);
    text += ' ' + operand.name + "_type=" + harness::Letter(harness::kMixableTypes[random() % choices]);
  }
  return text;
}

// In every precision and interface, on pointers, and with mixed types.
void AppendEveryForm(std::vector<Case>& cases, const harness::Routine& routine, const SizeClass& sizes,
                     harness::Random& random) {
  const std::string group =
      std::string(sizes.name) + ", level " + static_cast<char>(std::toupper(routine.level));
  const auto append = [&](clblast::Precision precision, Api api, const std::string& storage) {
    cases.push_back(ProblemCase(group, DrawProblem(routine, precision, sizes, random) + storage,
                                {.metric = sizes.metric, .api = api}));
  };
  for (const clblast::Precision precision : routine.precisions) {
    append(precision, Api::kExpected, "");
    if (!routine.is_classic) continue;
    append(precision, Api::kCpp, "");
    append(precision, Api::kC, "");
    if (precision != clblast::Precision::kHalf && !routine.Has("batch_count") &&
        sizes.metric == Metric::kCompletion)
      append(precision, Api::kCblas, "");
  }
  append(routine.precisions.front(), Api::kExpected, " in=svm");
  if (routine.Mixes()) append(clblast::Precision::kSingle, Api::kExpected, DrawTypes(routine, random));
}

}  // namespace

// Stock takes a quarter of a minute to compile each level 3 routine in each precision, so there are few of
// them.
std::vector<Case> DefaultCases() {
  constexpr Metric kCompletion = Metric::kCompletion;
  std::vector<Case> cases = RefusedCases();
  for (const bool is_held : {true, false})
    std::ranges::move(AcceptedCases(is_held), std::back_inserter(cases));
  Append(cases, "small call, to completion", kCompletion, {"saxpy n=64", "sgemm n=16"});
  Append(cases, "small call, to completion", kCompletion, {"saxpy n=64", "sgemm n=16"}, Api::kCblas);
  Append(cases, "level 1", kCompletion,
         {"saxpy n=100003", "saxpy n=9999991", "sdot n=1000003", "sdot n=9999991", "snrm2 n=3000017",
          "scopy n=1000003 x_inc=2 y_inc=3"});
  Append(cases, "level 2", kCompletion,
         {"sgemv m=3001 n=2503", "sgemv m=3001 n=2503 ta=t", "ssymv n=3001", "sgbmv n=10007 kl=11 ku=12",
          "strsv n=2003 triangle=l", "sger m=2003 n=2503"});
  Append(
      cases, "level 3", kCompletion,
      {"sgemm n=500", "sgemm m=801 n=767 k=853 ta=t", "ssyrk n=803 k=701", "strsm m=803 n=701 triangle=l"});
  Append(cases, "level 3", kCompletion, {"sgemm n=1001"}, Api::kCblas);
  Append(cases, "level X", kCompletion,
         {"shad n=1000003", "somatcopy m=2003 n=1501 ta=t", "sim2col channels=32 height=57 width=55",
          "saxpyBatched n=1001 batch_count=500"});
  std::ranges::move(MigrationCases(), std::back_inserter(cases));
  cases.push_back(FirstCallCases().front());
  return cases;
}

std::vector<Case> WideCases() {
  constexpr Metric kCompletion = Metric::kCompletion;
  std::vector<Case> cases;
  const auto level1 = {"saxpy n=100003",
                       "sdot n=100003",
                       "sscal n=300007",
                       "dnrm2 n=300007",
                       "saxpy n=1000003",
                       "sswap n=1000003",
                       "sasum n=1000003",
                       "zdotc n=1000003",
                       "daxpy n=1000003 x_inc=2 y_inc=3",
                       "sdot n=1000003 x_inc=3 y_inc=2",
                       "scopy n=3000017",
                       "isamin n=3000017",
                       "saxpy n=9999991",
                       "sdot n=9999991"};
  Append(cases, "level 1, each call awaited", kCompletion, level1);
  Append(cases, "level 1, calls queued", Metric::kThroughput, level1);
  Append(cases, "gemm", kCompletion,
         {"sgemm n=500", "sgemm m=801 n=767 k=853 ta=t", "sgemm m=701 n=803 k=655 tb=t",
          "dgemm m=503 n=555 k=601", "dgemm m=703 n=655 k=601 ta=t tb=t", "cgemm m=511 n=523 k=505 tb=c",
          "zgemm m=503 n=501 k=509 ta=t"});
  Append(cases, "gemm", kCompletion, {"sgemm n=641"}, Api::kC);
  Append(cases, "CBLAS gemm", kCompletion,
         {"sgemm n=1000", "sgemm n=1777 layout=r tb=t", "dgemm n=1001", "dgemm n=1501 ta=t"}, Api::kCblas);
  Append(cases, "level X", kCompletion,
         {"shad n=1000003", "somatcopy m=2003 n=1501 ta=t", "sim2col channels=32 height=57 width=55",
          "scol2im channels=32 height=57 width=55",
          "sconvgemm channels=32 height=57 width=55 num_kernels=64 batch_count=2",
          "saxpyBatched n=1001 batch_count=500", "sgemmBatched n=31 batch_count=200",
          "sgemmStridedBatched n=65 batch_count=50"});
  cases.push_back(TunedStockCase("sgemm n=1024"));
  return cases;
}

std::vector<Case> ShapeCases() {
  constexpr Metric kQueued = Metric::kThroughput;
  std::vector<Case> cases;
  Append(cases, "one core or all", kQueued,
         {"saxpy n=24000", "saxpy n=25000", "sdot n=145000", "sdot n=150000", "ssymv n=440", "ssymv n=450",
          "sgemm n=80", "sgemm n=82"});
  Append(cases, "thin gemv", kQueued,
         {"sgemv m=2 n=100000", "sgemv m=8 n=100000", "sgemv m=3 n=100000 ta=t", "sgemv m=8 n=100000 ta=t",
          "sgemv m=100000 n=2", "sgemv m=100000 n=7 ta=t", "sgemv m=500 n=4000", "sgemv m=520 n=4000"});
  Append(cases, "thin gemm", kQueued,
         {"sgemm m=2000 n=1 k=2000", "sgemm m=2000 n=2 k=2000", "sgemm m=2000 n=8 k=2000",
          "sgemm m=2000 n=16 k=2000", "sgemm m=2000 n=4 k=2000 ta=t", "sgemm m=4 n=2000 k=2000"});
  Append(cases, "deep gemm", kQueued,
         {"sgemm m=4 n=4 k=300000 ta=t", "sgemm m=16 n=16 k=100000", "sgemm m=64 n=64 k=1000",
          "sgemm m=64 n=64 k=1050"});
  Append(cases, "small gemm", kQueued, {"sgemm n=30", "sgemm n=65", "sgemm n=127 ta=t", "sgemm n=250"});
  Append(cases, "batches", kQueued,
         {"sgemmStridedBatched n=4 batch_count=5000", "sgemmBatched n=4 batch_count=5000",
          "sgemmStridedBatched n=400 batch_count=3"});
  Append(cases, "few right-hand sides", kQueued,
         {"strsm m=2000 n=1", "strsm m=2000 n=2", "strsm m=2000 n=4", "strsm m=2000 n=5", "strsm m=2000 n=8",
          "strsm m=2000 n=9"});
  Append(cases, "strided vectors", kQueued,
         {"saxpy n=500000 x_inc=2 y_inc=2", "sdot n=500000 x_inc=2 y_inc=5", "sgemv n=1500 x_inc=3 y_inc=2"});
  Append(cases, "half, as in language models", kQueued,
         {"hgemm m=2048 n=1 k=2048 ta=t", "hgemm m=2048 n=8 k=2048 ta=t", "hgemm m=2048 n=128 k=2048 ta=t",
          "sgemm m=2048 n=128 k=2048 ta=t"});
  return cases;
}

std::vector<Case> SweepCases(unsigned seed) {
  constexpr std::array kClasses{SizeClass{"tiny, host time", Metric::kHostTime, 40, 10, 8, 6, 4},
                                SizeClass{"middling", Metric::kCompletion, 30000, 200, 100, 20, 20},
                                SizeClass{"large", Metric::kCompletion, 2000000, 2000, 700, 56, 60}};
  harness::Random random(seed);
  std::vector<Case> cases;
  for (const SizeClass& sizes : kClasses) {
    for (const harness::Routine& routine : harness::WholeCatalog())
      AppendEveryForm(cases, routine, sizes, random);
  }
  return cases;
}

}  // namespace bench
