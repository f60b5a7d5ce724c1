// Compiled without the plugin, as a test framework might be.
void catch_then_call(void (*thrower)(), void (*next)()) {
  try {
    thrower();
  } catch (int) {
    next();
  }
}
