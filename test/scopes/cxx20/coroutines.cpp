// A coroutine keeps its own rule when it resumes, and does not leave it to its resumer.
// RUN: %expect %cxx %verify -std=c++20 -O2
// RULES: bf16;thirds=fp32 -> inside=23
#include "../Inputs/bits.h"

#include <coroutine>

// NOLINTBEGIN(readability-convert-member-functions-to-static): the language calls them on an object
struct Generator {
  struct promise_type {
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};
// NOLINTEND(readability-convert-member-functions-to-static)

Generator thirds() {
  for (;;) {
    show("inside", THIRD(one));
    co_await std::suspend_always{};
  }
}

int main() {
  const Generator generator = thirds();
  for (int i = 0; i < 2; i++) {
    generator.handle.resume();
    show("outside", THIRD(one));
  }
  generator.handle.destroy();
}
