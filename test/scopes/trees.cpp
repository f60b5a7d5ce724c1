// A tree: rule crosses files and libraries, stays in its thread, and ends with its function.
// RUN: %cc %verify -O2 %scopes -fPIC -shared %S/Inputs/library.c -o %t.so
// RUN: %clangxx -c %S/Inputs/catcher.cpp -o %t.o
// RUN: %expect %cxx %verify -O2 %t.o -DLIBRARY='"%t.so"'
// RUN: %expect %cxx %verify -O0 %t.o -DLIBRARY='"%t.so"'
// LATER: bf16;tree:filter=fp32 -> filter=23 deep=23 unwinding=23
// LATER: bf16;tree:recurse=e8m9;tree:filter=fp32 -> filter=23 deep=23 unwinding=23
// LATER: bf16;tree:filter=fp32;tree:recurse=e8m9 -> filter=23 deep=9 unwinding=23
#include "Inputs/bits.h"

#include <csetjmp>
#include <dlfcn.h>
#include <pthread.h>

void catch_then_call(void (*thrower)(), void (*next)());

static double (*matmul)();
static pthread_barrier_t inside;
static std::jmp_buf way_out;

// NOLINTNEXTLINE(misc-no-recursion): the tree must survive entering itself
double recurse(int depth) {
  return depth ? recurse(depth - 1) : matmul();
}

struct Guard {
  ~Guard() { show("unwinding", matmul()); }
};

enum Ending : char { RETURN, THROW, JUMP, WAIT };

void filter(Ending ending) {
  show("deep", recurse(3));
  show("filter", matmul());
  if (ending == JUMP)
    std::longjmp(way_out, 1);
  for (int i = 0; ending == WAIT && i < 2; i++)
    pthread_barrier_wait(&inside);
  if (ending == THROW) {
    const Guard guard;
    throw 1;
  }
}

void *bystander(void * /*unused*/) {
  pthread_barrier_wait(&inside);
  show("bystander", matmul());
  pthread_barrier_wait(&inside);
  return nullptr;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only THROW throws
int main() {
  matmul = reinterpret_cast<double (*)()>(dlsym(dlopen(LIBRARY, RTLD_NOW), "matmul"));
  filter(RETURN);
  show("returned", matmul());
  try {
    filter(THROW);
  } catch (int) {
    show("caught", matmul());
  }
  catch_then_call([] { filter(THROW); }, [] { show("caught-elsewhere", matmul()); });
  if (!setjmp(way_out))
    filter(JUMP);
  show("jumped", matmul());

  pthread_t thread;
  pthread_barrier_init(&inside, nullptr, 2);
  pthread_create(&thread, nullptr, bystander, nullptr);
  filter(WAIT);
  pthread_join(thread, nullptr);
}
