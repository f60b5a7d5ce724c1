#include "format/libraries.h"

#include <fnmatch.h>
#include <string.h>

// What follows the letter of the type. Copies, swaps and searches are left out, as they are exact.
#define BLAS                                                                          \
  "@(axp?(b)y|?(d)scal|?(s)dot?([cu])|?(z)nrm2|?(z)asum|?(d)rot?(g|m|mg)|ger?([cu])|" \
  "@(ge|gb|sy|sb|sp|he|hb|hp|tr|tb|tp)@(mv|mm|mmt|r|r2|rk|r2k)|t[rbp]s[vm])"
#define LAPACK                                                                                     \
  "@(@(bd|di|gb|ge|gg|gt|hb|he|hg|hp|hs|op|or|pb|pf|po|pp|ps|pt|sb|sf|sp|st|sy|tb|tf|tg|tp|tr|tz|" \
  "un|up)@(sv|tr[dfis]|tf2|con|rfs|equ|e[svx]|gv|gs|sd|ls|lm|qr|qp|ql|lq|rq|rz|bal|bak|brd|hrd|"   \
  "[gm]@(qr|lq|ql|rq|br|hr|tr)|eqr|eqz|erf|ebz|ein|edc|emr|egr|sen|syl|sna|jsv)*([a-z0-9_])|"      \
  "la@(n[a-z][a-z]|rf*([a-z])|rtg|scl|ssq|py[23]|uum|sr|trs))"

static const struct {
  const char *pattern, *library;
} libraries[] = {
    {"?(cblas_)[dz]" BLAS "?(_sub|_|_64|_64_)", "BLAS"},
    {"[dz]" LAPACK "_", "LAPACK"},
    {"LAPACKE_[dz]" LAPACK, "LAPACK"},
    {"p[dz]@(" BLAS "|" LAPACK ")_", "ScaLAPACK"},
    {"cu@(blas|sparse|solverDn|solverSp)[DZ][a-z]*", "a CUDA library"},
    {"cufftExec[DZ]2[DZ]", "a CUDA library"},
    {"fftw_execute*", "FFTW"},
    {"gsl_@(blas_[dz]|sf_|linalg_|eigen_|integration_q|fft_|odeiv2_*_apply)!(*alloc|*free)", "GSL"},
    {"@(Sleef_*d[1248x]_*|__svml_*[a-eg-z][1248]*(_*))", "a vector math library"},
    {"vd@(Add|Sub|Mul|Div|Sqr|Inv|Cbrt|Hypot|Pow|Exp|Ln|Log|Sin|Cos|Tan|Asin|Acos|Atan|Erf)*",
     "MKL"},
};

const char *fpn_numerical_library(const char *name) {
  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
    if (fnmatch(libraries[i].pattern, name, FNM_EXTMATCH) == 0)
      return libraries[i].library;
  return NULL;
}

bool fpn_is_math_spelling(const char *name, const char *function) {
  const bool reentrant = strstr(function, "_r");
  const size_t stem = strlen(function) - (reentrant ? strlen("_r") : 0);
  return strncmp(name, function, stem) == 0 &&
         fnmatch(reentrant ? "?(l|f64|f32x)_r" : "?(l|f64|f32x)", name + stem, FNM_EXTMATCH) == 0;
}
