#pragma once

#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

Status Swap(Call& call, size_t n, const Operand& x, const Operand& y);
Status Scal(Call& call, size_t n, Scalar alpha, const Operand& x);
Status Copy(Call& call, size_t n, const Operand& x, const Operand& y);
Status Axpy(Call& call, size_t n, Scalar alpha, const Operand& x, const Operand& y);
Status Rot(Call& call, size_t n, const Operand& x, const Operand& y, Scalar cos, Scalar sin);
Status Rotm(Call& call, size_t n, const Operand& x, const Operand& y, const Place& parameters);

Status Rotg(Call& call, const Place& a, const Place& b, const Place& c, const Place& s);
Status Rotmg(Call& call, const Place& d1, const Place& d2, const Place& x1, const Place& y1,
             const Place& parameters);

Status Dot(Call& call, size_t n, const Place& result, const Operand& x, const Operand& y);
Status Dotc(Call& call, size_t n, const Place& result, const Operand& x, const Operand& y);
Status Nrm2(Call& call, size_t n, const Place& result, const Operand& x);
Status Asum(Call& call, size_t n, const Place& result, const Operand& x);
Status Sum(Call& call, size_t n, const Place& result, const Operand& x);
Status Amax(Call& call, size_t n, const Place& result, const Operand& x);
Status Amin(Call& call, size_t n, const Place& result, const Operand& x);
Status Max(Call& call, size_t n, const Place& result, const Operand& x);
Status Min(Call& call, size_t n, const Place& result, const Operand& x);

}  // namespace clblast::routines
