// Calls into numerical libraries and flang's runtime, which mostly get their doubles through pointers.
#include "rewrite/rewrite.h"

#include "format/libraries.h"
#include "support/patterns.h"

#include <string.h>

// The one value that is put at `address`, where that is plain to see.
static Value only_value_at(Value address) {
  if (LLVMIsAGlobalVariable(address))
    return LLVMIsGlobalConstant(address) ? LLVMGetInitializer(address) : NULL;
  Value value = NULL;
  for (LLVMUseRef use = LLVMIsAAllocaInst(address) ? LLVMGetFirstUse(address) : NULL; use;
       use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    if (opcode_of(user) != LLVMStore || LLVMGetOperand(user, 1) != address)
      continue;
    if (value && value != LLVMGetOperand(user, 0))
      return NULL;
    value = LLVMGetOperand(user, 0);
  }
  return value;
}

// Flang describes the result of a reduction along a dimension just before the call.
static bool may_give_doubles(Value call) {
  enum { TYPE_MEMBER = 4, DOUBLE = 28, COMPLEX_DOUBLE = 35 };
  Value copy = LLVMGetPreviousInstruction(call);
  while (copy && !(is_intrinsic_call(copy, "llvm.memcpy") &&
                   LLVMGetOperand(copy, 0) == LLVMGetOperand(call, 0)))
    copy = LLVMGetPreviousInstruction(copy);
  Value descriptor = copy ? only_value_at(LLVMGetOperand(copy, 1)) : NULL;
  if (!descriptor || !LLVMIsAConstantStruct(descriptor))
    return true;
  Value type = LLVMGetAggregateElement(descriptor, TYPE_MEMBER);
  return !type || !LLVMIsAConstantInt(type) || LLVMConstIntGetZExtValue(type) == DOUBLE ||
         LLVMConstIntGetZExtValue(type) == COMPLEX_DOUBLE;
}

static const char *fortran_intrinsic(Value call, const char *name) {
  static const struct {
    const char *pattern, *intrinsic;
  } known[] = {{"?(Cpp)Sum@(Real8|Complex8|Dim)", "SUM"},
               {"?(Cpp)Product@(Real8|Complex8|Dim)", "PRODUCT"},
               {"?(Cpp)DotProduct@(Real8|Complex8)", "DOT_PRODUCT"},
               {"Matmul@(*@(Real8|Complex8)*|?(Transpose)?(Direct))", "MATMUL"},
               {"Norm2@(_8|Dim)", "NORM2"},
               {"ModuloReal8", "MODULO"},
               {"ErfcScaled8", "ERFC_SCALED"},
               {"BesselJn_8", "BESSEL_JN"},
               {"BesselYn_8", "BESSEL_YN"},
               {"@(FPow8|zpow)[ik]", "**"}};
  for (size_t i = 0; i < COUNT(known); i++)
    if (matches(name, known[i].pattern))
      return !matches(name, "*Dim") || may_give_doubles(call) ? known[i].intrinsic : NULL;
  return NULL;
}

// Open MPI names its handles. MPICH numbers them, and Fortran passes them by reference.
static const char *handle_name(Job *job, Value handle) {
  Value stored = only_value_at(handle);
  if (stored && LLVMIsAConstantInt(stored))
    handle = stored;
  if (LLVMIsAConstantInt(handle))
    return job_text(job, "%llx", LLVMConstIntGetZExtValue(handle));
  return LLVMIsAGlobalVariable(handle) ? name_of(handle) : "";
}

static bool is_mpi_arithmetic(Job *job, Value call, const char *name) {
  static const char reductions[] =
      "mpi_?(i)@(?(all)reduce|?(ex)scan|reduce_local|reduce_scatter?(_block))"
      "?(_init)?(_c)?(_f08*|_)";
  enum { TYPE = 3, OPERATION = 4 };
  if (fnmatch(reductions, name, FNM_EXTMATCH | FNM_CASEFOLD) != 0 ||
      LLVMGetNumArgOperands(call) <= OPERATION)
    return false;
  const char *type = handle_name(job, LLVMGetOperand(call, TYPE));
  const char *operation = handle_name(job, LLVMGetOperand(call, OPERATION));
  const bool other_type =
      matches(type, "@(4c00*|ompi_mpi_*)") &&
      !matches(type,
               "@(4c00@(080b|081f|0829|1022|102a|1035|1041)|*_@(dbl|double|real8|complex16)*)");
  const bool other_operation = matches(operation, "@(580000*|ompi_mpi_op_*)") &&
                               !matches(operation, "@(5800000[34]|*_sum|*_prod)");
  return !other_type && !other_operation;
}

const char *library_routine(Job *job, Value function) {
  static const char as_library; // its address keeps these apart from the map's other entries
  const char *name = name_of(function);
  if (!LLVMIsDeclaration(function) || LLVMGetIntrinsicID(function) || starts_with(name, "_Z"))
    return NULL;
  if (!map_get2(&job->callees, function, &as_library)) {
    const char *library = fpn_numerical_library(name);
    map_put2(&job->callees, function, &as_library,
             library ? job_text(job, "'%s' from %s, unless that is built with fpnarrow too,", name,
                                library)
                     : "");
  }
  const char *description = map_get2(&job->callees, function, &as_library);
  return *description ? description : NULL;
}

void check_library_call(Rewrite *rewrite) {
  static const char flang[] = "_FortranA";
  Job *job = rewrite->job;
  Value call = rewrite->instruction, function = callee_of(call);
  const char *name = name_of(function), *what = library_routine(job, function);
  if (starts_with(name, flang) && LLVMIsDeclaration(function)) {
    const char *intrinsic = fortran_intrinsic(call, name + strlen(flang));
    what = intrinsic ? job_text(job, "%s in flang's runtime", intrinsic) : NULL;
  }
  if (is_mpi_arithmetic(job, call, name))
    what = job_text(job, "a sum or product of doubles in '%s'", name);
  if (what)
    flag_full_precision(rewrite, what);
}
