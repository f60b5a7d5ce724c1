// fpnarrow formats: range, epsilon and special values, from the code that programs run.
#include "cli.h"
#include "commands.h"
#include "toolchain/numbers.h"
#include "toolchain/toolchain.h"

#include <math.h>
#include <stdio.h>

static const char *special_values(fpn_format format) {
  static const char *const specials[] = {[FPN_INFINITY_AND_NAN] = "inf, NaN, -0",
                                         [FPN_NAN_ONLY] = "NaN, -0",
                                         [FPN_NAN_AS_ZERO] = "NaN",
                                         [FPN_FINITE_ONLY] = "-0"};
  return format == FPN_FLOAT_FLOAT_FAST_FORMAT ? "no promise" : specials[fpn_specials_of(format)];
}

static const char *rounding(fpn_format format) {
  static const char *const roundings[] = {
      [FPN_CUSTOM] = "to nearest, ties to even, after the operation in binary64",
      [FPN_NEAREST] = "once, to nearest, ties to even",
      [FPN_TOWARD_ZERO] = "once, toward zero",
      [FPN_UPWARD] = "once, toward +inf",
      [FPN_DOWNWARD] = "once, toward -inf",
      [FPN_TIES_AWAY] = "once, to nearest, ties away from zero",
      [FPN_TO_ODD] = "once, to odd",
      [FPN_STOCHASTIC] = "once, stochastically; FPNARROW_SEED makes it repeatable",
      [FPN_FLOAT_FLOAT] = "a relative error of at most epsilon per operation",
      [FPN_FLOAT_FLOAT_FAST] = "as float-float, but a sum that cancels may lose more"};
  return roundings[fpn_arithmetic_of(format)];
}

static double decimal_digits(fpn_format format) {
  return (fpn_mantissa(format) + !fpn_is_float_float(format)) * log10(2);
}

static void print_row(fpn_format format) {
  const format_limits limits = limits_of(format);
  printf("%-17s %3d %3d %6.1f %10.3g %10.3g %10.3g %11.6g  %s\n", fpn_format_name(format).text,
         fpn_exponent(format), fpn_mantissa(format), decimal_digits(format), limits.epsilon,
         limits.smallest, limits.smallest_normal, limits.largest, special_values(format));
}

static void compare_operation(fpn_format plain, fpn_format ieee, fpn_operation operation, double a,
                              double b) {
  g_autofree char *text = g_strdup_printf("%.9g %c %.9g", a, operation == FPN_ADD ? '+' : '/', b);
  printf("  %-36s%-17.9g%.9g\n", text, computed_in(plain, operation, a, b),
         computed_in(ieee, operation, a, b));
}

static void compare_with_ieee(fpn_format plain) {
  const fpn_format ieee = fpn_with_arithmetic(plain, FPN_NEAREST);
  const fpn_name plain_name = fpn_format_name(plain), ieee_name = fpn_format_name(ieee);
  const format_limits limits = limits_of(plain);
  printf("\n  %-36s%-17s%s\n", "How the two forms differ", plain_name.text, ieee_name.text);
  compare_operation(plain, ieee, FPN_DIV, limits.smallest_normal, 2);
  compare_operation(plain, ieee, FPN_ADD, limits.largest,
                    ldexp(limits.epsilon, fpn_highest_binade(plain) - 1));
  const double near_one = 1 + limits.epsilon / 4;
  if (near_one != 1) {
    g_autofree char *text = g_strdup_printf("a stored 1 + 2^-%d == 1", fpn_mantissa(plain) + 2);
    printf("  %-36s%-17s%s\n", text, "false", rounded_to(ieee, near_one) == 1 ? "true" : "false");
  }
  printf(
      "\nUse %s to count the bits a program needs, or to match NVIDIA's fp64_custom: it is the\n"
      "faster, and rounds only arithmetic. Use %s to predict the program retyped to hardware\n"
      "of that width: it has subnormals, overflows after rounding, and rounds comparisons too.\n",
      plain_name.text, ieee_name.text);
}

static void list_formats(void) {
  static const fpn_format named[] = {
#define X(name, format) format,
      FPN_NAMED_FORMATS(X)
#undef X
  };
  printf("%-17s %3s %3s %6s %10s %10s %10s %11s  %s\n", "format", "E", "M", "digits", "epsilon",
         "smallest", "min normal", "largest", "special values");
  for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
    if (fpn_is_dynamic(named[i]))
      continue;
    print_row(named[i]);
    if (fpn_arithmetic_of(named[i]) == FPN_CUSTOM && named[i] != FPN_FP64)
      print_row(fpn_with_arithmetic(named[i], FPN_NEAREST));
  }
  puts("\ne<E>m<M> has E exponent bits (2 to 11) and M stored mantissa bits (0 to 52).\n"
       "dynamic, e<E>mdyn and edynm<M> take their sizes from FPNARROW_FORMAT at run time.\n"
       "Modifiers, each of which implies :ieee: :rz toward zero, :ru up, :rd down, :ra ties away,\n"
       ":ro to odd, :sr stochastic, :sat saturating.");
  compare_with_ieee(FPN_CUSTOM_FORMAT(5, 10));
}

static void describe_dynamic(fpn_format format) {
  const char *axis = fpn_exponent(format) == FPN_DYNAMIC_SIZE ? "exponent width" : "mantissa width";
  printf("%s: FPNARROW_FORMAT or fpnarrow_set_format chooses the %s at run time.\n"
         "Until then it computes as follows.\n",
         fpn_format_name(format).text, format == FPN_DYNAMIC ? "format" : axis);
}

static void describe(fpn_format format) {
  if (fpn_is_dynamic(format)) {
    describe_dynamic(format);
    format = fpn_in_effect(format, FPN_FP64);
  }
  const format_limits limits = limits_of(format);
  if (fpn_is_float_float(format))
    printf("%s: a pair of floats, hi + lo\n", fpn_format_name(format).text);
  else
    printf("%s: %d exponent bits, %d stored mantissa bits\n", fpn_format_name(format).text,
           fpn_exponent(format), fpn_mantissa(format));
  printf("  epsilon             %.17g (2^%d), about %.1f digits\n", limits.epsilon,
         -fpn_mantissa(format), decimal_digits(format));
  printf("  largest             %.17g\n", limits.largest);
  printf("  smallest normal     %.17g (2^%d)\n", limits.smallest_normal, fpn_lowest_binade(format));
  if (limits.smallest < limits.smallest_normal)
    printf("  smallest subnormal  %.17g (2^%d)\n", limits.smallest, ilogb(limits.smallest));
  else
    printf("  smallest subnormal  %s\n", fpn_is_float_float(format) ? "no promise" : "none");
  printf("  special values      %s\n", special_values(format));
  if (format != FPN_FLOAT_FLOAT_FAST_FORMAT) {
    const double overflow = computed_in(format, FPN_ADD, limits.largest, limits.largest);
    printf("  overflow gives      %.17g\n", fabs(overflow));
  }
  printf("  rounding            %s\n", rounding(format));
}

static void describe_spec(const char *text) {
  fpn_spec spec = toolchain_parse_spec(text);
  describe(spec.format);
  const fpn_format plain = FPN_CUSTOM_FORMAT(fpn_exponent(spec.format), fpn_mantissa(spec.format));
  const bool has_two_forms = !fpn_is_dynamic(plain) && plain != FPN_FP64 && !*spec.rules;
  if (has_two_forms &&
      (spec.format == plain || spec.format == fpn_with_arithmetic(plain, FPN_NEAREST)))
    compare_with_ieee(plain);

  static const char *const scopes[] = {[FPN_FUNCTION_RULE] = "functions named",
                                       [FPN_FILE_RULE] = "files named",
                                       [FPN_TREE_RULE] = "everything called from"};
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);) {
    printf("\nIn %s %.*s:\n", scopes[rule.kind], (int)(rule.pattern.end - rule.pattern.start),
           rule.pattern.start);
    describe(rule.format);
  }
}

int formats_command(int argc, char **argv) {
  g_autoptr(GOptionContext) options = g_option_context_new("[SPEC...]");
  g_option_context_set_summary(options, "Shows the range, epsilon and special values of the named "
                                        "formats, or of each SPEC.");
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(options, &argc, &argv, &error))
    return complain("%s", error->message);
  if (argc == 1)
    list_formats();
  for (int i = 1; i < argc; i++) {
    if (i > 1)
      putchar('\n');
    describe_spec(argv[i]);
  }
  return STATUS_OK;
}
