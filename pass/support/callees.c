#include "support/callees.h"

#include "format/libraries.h"
#include "format/math_functions.h"
#include "support/patterns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name;
  CalleeKind kind;
  fpn_operation operation;
} Known;

#define FULL_PRECISION(name) {#name, CALLEE_FULL_PRECISION, 0},
#define COMPARING(name) {#name, CALLEE_COMPARING, 0},
#define EXACT(name) {#name, CALLEE_EXACT, 0},
#define COMPOUND(name) {#name, CALLEE_COMPOUND, 0},

// clang-format off
static const Known library[] = {
    {"sqrt", CALLEE_OPERATION, FPN_SQRT}, {"fma", CALLEE_OPERATION, FPN_FMA},
    FPN_FULL_PRECISION_FUNCTIONS(FULL_PRECISION)
    FPN_COMPLEX_FUNCTIONS(FULL_PRECISION)
    FPN_INTEGER_ROUNDING_FUNCTIONS(COMPARING)
    FPN_CLASSIFYING_FUNCTIONS(COMPARING)
    FPN_EXACT_FUNCTIONS(EXACT)
    FULL_PRECISION(__powidf2) FULL_PRECISION(__muldc3) FULL_PRECISION(__divdc3)
};

// Those that the C library has no name for.
static const Known intrinsics[] = {
    {"fadd", CALLEE_OPERATION, FPN_ADD}, {"fsub", CALLEE_OPERATION, FPN_SUB},
    {"fmul", CALLEE_OPERATION, FPN_MUL}, {"fdiv", CALLEE_OPERATION, FPN_DIV},
    COMPOUND(fmuladd) COMPOUND(vector.reduce.fadd) COMPOUND(vector.reduce.fmul)
    COMPOUND(matrix.multiply) FULL_PRECISION(powi) FULL_PRECISION(vector.partial.reduce.fadd)
    COMPARING(fcmp) COMPARING(fcmps) COMPARING(is.fpclass) COMPARING(fptosi) COMPARING(fptoui)
    COMPARING(fptrunc) COMPARING(fpext) COMPARING(convert.to.fp16)
    EXACT(sitofp) EXACT(uitofp) EXACT(convert.from.fp16) EXACT(frem) EXACT(canonicalize)
    EXACT(minnum) EXACT(maxnum) EXACT(minimum) EXACT(maximum) EXACT(minimumnum) EXACT(maximumnum)
    EXACT(vector) EXACT(masked) EXACT(experimental.vector.compress) EXACT(arithmetic.fence)
    EXACT(expect) EXACT(is.constant) EXACT(ssa.copy) EXACT(fake.use)
    EXACT(matrix.transpose) EXACT(matrix.column.major)
};
// clang-format on

// Processors' intrinsics that only move doubles or look at their signs. rewrite/simd.c has the rest.
static const char *const moves[] = {
    "x86.*@(gather|scatter|maskload|maskstore|blendv|perm|movmsk|vtest|mask.compress|mask.expand)*",
    "aarch64.neon.@(ld|st)[1-4]*", "aarch64.sve.@(ld|st|dup|sel|zip|uzp|trn|rev|tbl|ext|last)*",
    NULL};

// An intrinsic's name goes on with its types, after a dot.
static const Known *find(const Known *table, size_t count, const char *name) {
  for (const Known *known = table; known < table + count; known++) {
    const size_t length = strlen(known->name);
    if (strncmp(name, known->name, length) == 0 && (!name[length] || name[length] == '.'))
      return known;
  }
  return NULL;
}

static bool skip(const char **text, const char *prefix) {
  if (!starts_with(*text, prefix))
    return false;
  *text += strlen(prefix);
  return true;
}

static void cut_suffix(char *name, const char *suffix) {
  if (strlen(name) > strlen(suffix) && strcmp(name + strlen(name) - strlen(suffix), suffix) == 0)
    name[strlen(name) - strlen(suffix)] = 0;
}

static char *undecorated(Job *job, const char *name) {
  if (skip(&name, "_ZGV") && strchr(name, '_')) // a vector form, as in _ZGVdN4v_sin
    return job_text(job, "%s", strchr(name, '_') + 1);
  if (job->target.system == SYSTEM_DEVICE && starts_with(name, "_Z") && isdigit(name[2])) {
    char *start; // an OpenCL built-in, as in _Z3sind
    const int length = (int)strtol(name + 2, &start, 10);
    return job_text(job, "%.*s", length, start);
  }
  if (strstr(name, "_finite"))
    skip(&name, "__");
  if (!skip(&name, "__nv_"))
    skip(&name, "__ocml_");
  char *plain = job_text(job, "%s", name);
  cut_suffix(plain, "_finite");
  cut_suffix(plain, "_f64");
  return plain;
}

bool is_library_code(Value function) {
  const char *name = name_of(function);
  return starts_with(name, "__nv_") || starts_with(name, "__internal_") ||
         starts_with(name, "__ocml_") || starts_with(name, "__ocmlpriv_");
}

static Callee identify_intrinsic(const char *name) {
  skip(&name, "llvm.");
  const bool constrained = skip(&name, "experimental.constrained.");
  const Known *known = find(intrinsics, COUNT(intrinsics), name);
  if (!known)
    known = find(library, COUNT(library), name);
  if (known)
    return (Callee){known->kind, known->name, known->operation, true, constrained, false};
  return (Callee){matches_any(name, moves) ? CALLEE_EXACT : CALLEE_FULL_PRECISION,
                  name,
                  0,
                  true,
                  constrained,
                  false};
}

// Some calling conventions pass a complex number in memory or in integers.
static bool is_complex_function(const char *name) {
  static const Known complex[] = {FPN_COMPLEX_FUNCTIONS(FULL_PRECISION)};
  return name[0] == 'c' && find(complex, COUNT(complex), name);
}

// C23's operations from doubles to a float. Older programs have functions of these names too.
static bool is_narrowing(Job *job, Value function) {
  return LLVMGetReturnType(LLVMGlobalGetValueType(function)) == job->f32 &&
         matches(name_of(function), "f?(32)@(add|sub|mul|div|sqrt|fma)?(l|f64|f32x)");
}

static Callee identify(Job *job, Value function) {
  if (LLVMGetIntrinsicID(function))
    return identify_intrinsic(name_of(function));
  // A definition is the program's own, whatever its name. A header's inline copy is not.
  if (!LLVMIsDeclaration(function) && !is_library_code(function) &&
      LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage)
    return (Callee){.name = ""};
  const char *name = undecorated(job, name_of(function));
  for (const Known *known = library; known < library + COUNT(library); known++)
    if (fpn_is_math_spelling(name, known->name))
      return (Callee){.kind = known->kind,
                      .name = known->name,
                      .operation = known->operation,
                      .is_complex = is_complex_function(known->name)};
  if (is_library_code(function) || is_narrowing(job, function))
    return (Callee){.kind = CALLEE_FULL_PRECISION, .name = name};
  return (Callee){.name = ""};
}

// C lets a program declare its own sqrt or fma with other parameters.
static bool fits_operation(Value call, fpn_operation operation) {
  const unsigned count = operation == FPN_FMA ? 3 : 1;
  bool fits = has_double_type(call) && LLVMGetNumArgOperands(call) == count;
  for (unsigned i = 0; fits && i < count; i++)
    fits = LLVMTypeOf(LLVMGetOperand(call, i)) == LLVMTypeOf(call);
  return fits;
}

const Callee *identify_function(Job *job, Value function) {
  if (!map_get(&job->callees, function)) {
    const Callee identified = identify(job, function);
    map_put(&job->callees, function, job_copy(job, &identified, sizeof identified));
  }
  return map_get(&job->callees, function);
}

const Callee *identify_call(Job *job, Value call) {
  static const Callee ordinary = {.name = ""};
  Value function = callee_of(call);
  if (!function || !(touches_double(call) || is_complex_function(name_of(function))))
    return &ordinary;
  const Callee *callee = identify_function(job, function);
  if (callee->kind == CALLEE_OPERATION && !callee->is_intrinsic &&
      !fits_operation(call, callee->operation))
    return &ordinary;
  return callee;
}

bool is_named(const Callee *callee, const char *name) {
  return strcmp(callee->name, name) == 0;
}
