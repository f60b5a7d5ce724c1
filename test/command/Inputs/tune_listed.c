// `fpnarrow tune` for a program with four known functions.
#include "tune/tune.h"

static bool list_functions(const execution *reference_run, GArray *functions, GStringChunk *names,
                           GError **error) {
  (void)reference_run, (void)names, (void)error;
  static const tuned_function known[] = {{"fill", "fill", .operations = 500},
                                         {"solve(double*)", "_Z5solvePd", .operations = 100},
                                         {"smooth", "smooth", .operations = 250},
                                         {"norm", "norm", .operations = 150}};
  g_array_append_vals(functions, known, G_N_ELEMENTS(known));
  return true;
}

int main(int argc, char **argv) {
  (void)argc;
  return tune_program(argv, list_functions);
}
