// Spells a format as a user would type it.
#include "format/format.h"

#include <stdio.h>

static const char *usual_name(fpn_format format) {
#define X(name, named)   \
  if (format == (named)) \
    return name;
  FPN_NAMED_FORMATS(X)
#undef X
  return NULL;
}

static fpn_name size_name(int size) {
  fpn_name name = {"dyn"};
  if (size != FPN_DYNAMIC_SIZE)
    (void)snprintf(name.text, sizeof name.text, "%d", size);
  return name;
}

fpn_name fpn_format_name(fpn_format format) {
  static const char *const modifiers[] = {
#define X(rounding, modifier) [rounding] = ":" modifier,
      FPN_IEEE_ROUNDINGS(X)
#undef X
  };
  const fpn_arithmetic arithmetic = fpn_arithmetic_of(format);
  const bool saturates = format & FPN_SATURATING;
  const bool ieee_by_name = fpn_specials_of(format) != FPN_INFINITY_AND_NAN;
  const bool ieee_implied = arithmetic == FPN_NEAREST && (saturates || ieee_by_name);
  const char *rounding = fpn_is_ieee(format) && !ieee_implied ? modifiers[arithmetic] : "";
  const char *saturation = saturates ? ":sat" : "";

  fpn_format base = format & ~(fpn_format)FPN_SATURATING;
  if (fpn_is_ieee(format))
    base = fpn_with_arithmetic(base, ieee_by_name ? FPN_NEAREST : FPN_CUSTOM);

  fpn_name name;
  if (usual_name(base))
    (void)snprintf(name.text, sizeof name.text, "%s%s%s", usual_name(base), rounding, saturation);
  else
    (void)snprintf(name.text, sizeof name.text, "e%.3sm%.3s%s%s",
                   size_name(fpn_exponent(format)).text, size_name(fpn_mantissa(format)).text,
                   rounding, saturation);
  return name;
}
