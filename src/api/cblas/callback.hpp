#pragma once

namespace clblast::cblas {

template <typename Signature>
class Callback;

// Refers to a lambda that outlives it, so that code which calls the lambda is compiled once.
template <typename Returned, typename... Parameters>
class Callback<Returned(Parameters...)> {
 public:
  template <typename Lambda>
  Callback(const Lambda& lambda)
      : lambda_(&lambda), call_([](const void* erased, Parameters... arguments) -> Returned {
          return (*static_cast<const Lambda*>(erased))(arguments...);
        }) {}

  Returned operator()(Parameters... arguments) const { return call_(lambda_, arguments...); }

 private:
  const void* lambda_;
  Returned (*call_)(const void*, Parameters...);
};

}  // namespace clblast::cblas
