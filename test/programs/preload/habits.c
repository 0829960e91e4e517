/* Programs that know nothing of the CBLAS that is preloaded under them. Each prints what it sees, which must
   be the same with and without it. */
#define _GNU_SOURCE
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clblast_netlib_c.h"

enum { kOrder = 100 };

/* The first element of A transpose(A), where A's first row starts with these two and all else is 0. */
static double Product(int m, int n, int k, double first, double second) {
  double* a = calloc((size_t)(m > n ? m : n) * k, sizeof(double));
  double* c = calloc((size_t)m * n, sizeof(double));
  a[0] = first;
  a[1] = second;
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, m, n, k, 1, a, k, a, k, 0, c, n);
  const double result = c[0];
  free(a);
  free(c);
  return result;
}

static void Print(double first, double second) {
  printf("%a\n", Product(kOrder, kOrder, kOrder, first, second));
}
static void Multiply(void) { Print(3, 4); }

static volatile sig_atomic_t caught;
static void Catch(int number) { caught = number; }

static void Handlers(void) {
  for (int number = SIGHUP; number <= SIGUSR2; number += 3) signal(number, Catch);
  Multiply();
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    printf("%d%d ", action.sa_handler == Catch, action.sa_handler == SIG_DFL);
  }
  stack_t stack;
  sigaltstack(NULL, &stack);
  kill(getpid(), SIGUSR1);
  printf("%d %d\n", stack.ss_flags, caught);
}

static void Blocked(void) {
  Multiply();
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGTERM);
  sigprocmask(SIG_BLOCK, &set, NULL);
  kill(getpid(), SIGTERM);
  usleep(50000); /* Long enough for any other thread to take it. */
  printf("%d\n", sigwaitinfo(&set, NULL));
}

static void Division(void) {
  Multiply();
  volatile int zero = 0;
  printf("%d\n", 7 / zero); /* NOLINT(clang-analyzer-core.DivideZero) */
}

static void Rounding(void) {
  Multiply();
  fesetround(FE_UPWARD);
  Print(1, 0x1p-53);
}

static void Flags(void) {
  const double firsts[] = {3, 1e200, 1e-200, INFINITY};
  for (size_t i = 0; i < sizeof firsts / sizeof *firsts; ++i) {
    feclearexcept(FE_ALL_EXCEPT);
    Print(firsts[i], 0);
    printf("%d\n", fetestexcept(FE_ALL_EXCEPT));
  }
}

static void Trap(void) {
  feenableexcept(FE_OVERFLOW);
  Multiply();
  Print(1e200, 0);
}

static void IgnoredChildren(void) {
  signal(SIGCHLD, SIG_IGN);
  Multiply();
}

static void Reap(int number) {
  while (waitpid(-1, NULL, WNOHANG) > 0) caught = number;
}

static void ReapedChildren(void) {
  signal(SIGCHLD, Reap);
  Multiply();
  printf("%d\n", caught);
}

static void* MultiplyInThread(void* unused) {
  Multiply();
  return unused;
}

static void SmallStack(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 64 << 10);
  pthread_t thread;
  pthread_create(&thread, &attributes, MultiplyInThread, NULL);
  pthread_join(thread, NULL);
}

static void BadArgument(void) {
  double x = 1;
  cblas_dgemv(CblasRowMajor, CblasNoTrans, -1, 1, 1, &x, 1, &x, 1, 0, &x, 1);
  puts("went on");
}

static void BadEnum(void) {
  double x = 1;
  cblas_dgemm(CblasColMajor, (CBLAS_TRANSPOSE)7, CblasNoTrans, 1, 1, 1, 1, &x, 1, &x, 1, 0, &x, 1);
  puts("went on");
}

/* ScaLAPACK's update of a trailing matrix, and one that only moves memory. */
static void Shapes(void) { printf("%a %a\n", Product(5744, 2928, 256, 3, 4), Product(4000, 4000, 64, 3, 4)); }

int main(int count, char** arguments) {
  const struct {
    const char* name;
    void (*run)(void);
  } habits[] = {{"multiply", Multiply},
                {"handlers", Handlers},
                {"blocked", Blocked},
                {"division", Division},
                {"rounding", Rounding},
                {"flags", Flags},
                {"trap", Trap},
                {"ignored_children", IgnoredChildren},
                {"reaped_children", ReapedChildren},
                {"small_stack", SmallStack},
                {"bad_argument", BadArgument},
                {"bad_enum", BadEnum},
                {"shapes", Shapes}};
  setvbuf(stdout, NULL, _IONBF, 0);
  for (size_t i = 0; i < sizeof habits / sizeof *habits; ++i) {
    if (count != 2 || strcmp(arguments[1], habits[i].name) != 0) continue;
    habits[i].run();
    return 0;
  }
  return 2;
}
