// One stage's work on one module: its settings, and what its parts share.
#ifndef FPN_JOB_H
#define FPN_JOB_H

#include "format/format.h"
#include "support/target.h"

typedef enum { MATH_WARN, MATH_ERROR, MATH_ROUND, MATH_IGNORE } MathPolicy;

typedef enum {
  RUNTIME_SYSTEM,
  RUNTIME_REDUCE,
  RUNTIME_PAIR,
  RUNTIME_COMPLEX,
  RUNTIME_PART_COUNT
} RuntimePart;

typedef struct {
  Host *host;
  const Options *options;
  LLVMModuleRef module;
  LLVMContextRef context;
  Builder builder;
  Type i1, i32, i64, f32, f64;

  Target target;
  fpn_spec spec, device_spec;
  MathPolicy math;
  bool has_rules; // in the first stage: from the SPEC, or from FPNARROW_USE

  LLVMModuleRef runtime[RUNTIME_PART_COUNT];
  Map markers, callees, steps, reported;
  List allocations;
} Job;

// A function that has been through the pass has this attribute. Its value is the SPEC, or empty for
// the pass's own code.
#define DONE_ATTRIBUTE "fpnarrow-format"
// Between the stages. Its value is PENDING_FLAGGED if the module has calls at full precision.
#define PENDING_ATTRIBUTE "fpnarrow-pending"
#define PENDING_FLAGGED "flagged"
// Code that the pass adds and then rewrites. Its value names the function that it stands in for.
#define SUPPLIED_ATTRIBUTE "fpnarrow-supplied"
// In the name of a shared definition that must not be merged with copies compiled another way.
#define OWN_COPY_SUFFIX ".fpnarrow_"

// Calls `work`, unless the options have an error, which it reports.
void run_job(Host *host, LLVMModuleRef module, const Options *options, void (*work)(Job *job));

// Whether the later stages have anything to do.
bool has_pending_functions(LLVMModuleRef module);

// These last as long as the job.
void *job_own(Job *job, void *memory); // from malloc
void *job_copy(Job *job, const void *source, size_t size);
__attribute__((format(printf, 2, 3))) char *job_text(Job *job, const char *format, ...);
const char *job_format_name(Job *job, fpn_format format);
// The same pointer for equal texts, for use as a key.
void *job_key(Job *job, const char *text);

#endif
