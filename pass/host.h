// The border between the C pass and plugin.cpp: the stages that it registers, and the services that
// it lends because LLVM's C API lacks them.
#ifndef FPN_HOST_H
#define FPN_HOST_H

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, performance-enum-size): C reads this too
typedef struct Host Host;

// As the user typed them. NULL where an option was not given.
typedef struct {
  const char *format, *device_format, *math;
  bool scopes, profile, optimizing;
  bool lacks_vectoriser; // none runs between the last two stages, as before a thin link
  bool yields_ir;        // the user named the pass to opt
  bool only_rewriting;   // the markers are the output
} Options;

typedef enum { SEVERITY_REMARK, SEVERITY_WARNING, SEVERITY_ERROR } Severity;
// Where an instruction stands, from the place that tends to run most.
typedef enum { IN_INNERMOST_LOOP, IN_LOOPLESS_FUNCTION, IN_OUTER_LOOP, BESIDE_LOOPS } Nesting;
// NOLINTEND(modernize-use-using, performance-enum-size)

// Before any optimisation: replaces double arithmetic with markers.
void stage_rewrite(Host *host, LLVMModuleRef module, const Options *options);
// Before the vectoriser: declares the markers' vector forms.
void stage_offer_vectors(Host *host, LLVMModuleRef module, const Options *options);
// After all optimisation: replaces the markers with code, and links the runtime.
void stage_expand(Host *host, LLVMModuleRef module, const Options *options);

// `where` is an instruction or a function. An error may also have none.
void host_diagnose(LLVMContextRef context, Severity severity, LLVMValueRef where, const char *text);
// The caller frees the result.
char *host_demangle(const char *name);
// Without . and .. in it. The caller frees the result.
char *host_absolute_path(const char *path);

// Runs a function pipeline with the compiler's own knowledge of the target. Skips optnone.
void host_run_passes(Host *host, LLVMValueRef function, const char *pipeline);
// The queries below remember a function's control flow until this is called.
void host_forget_analyses(Host *host, LLVMValueRef function);
bool host_dominates(Host *host, LLVMValueRef value, LLVMValueRef instruction);
// Whether `instruction` is in a loop that does not compute `value`.
bool host_is_loop_invariant(Host *host, LLVMValueRef value, LLVMValueRef instruction);

Nesting host_nesting(Host *host, LLVMValueRef instruction);
// Whether the innermost loop round `instruction` is a vector loop, or the scalar one that ends it.
bool host_was_vectorised(Host *host, LLVMValueRef instruction);
// Asks the vectoriser to do `count` vectors at a time in the innermost loop round `instruction`,
// unless the program has a hint of its own.
void host_interleave_loop(Host *host, LLVMValueRef instruction, unsigned count);

bool host_has_side_effects(LLVMValueRef instruction);
bool host_is_speculatable(LLVMValueRef instruction);
bool host_may_write_globals(LLVMValueRef call);
// An existing value that equals the instruction, or NULL.
LLVMValueRef host_simplify(LLVMValueRef instruction);

// Unlike LLVMSetFastMathFlags, this also clears flags.
void host_set_fast_math(LLVMValueRef instruction, LLVMFastMathFlags flags);
// Returns the new block, which starts with `instruction`. The old one branches to it.
LLVMBasicBlockRef host_split_before(LLVMValueRef instruction);
// Returns a block that runs just when that edge is taken, or `from` if there can be none.
LLVMBasicBlockRef host_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
LLVMValueRef host_invoke_to_call(LLVMValueRef invoke);
void host_remove_unreachable_blocks(LLVMValueRef function);
void host_promote_to_register(LLVMValueRef variable);

// For a function of a module that is loaded lazily. False if there was nothing left to read.
bool host_read_body(LLVMValueRef function);
// The copy has internal linkage.
LLVMValueRef host_copy_function(LLVMValueRef function);
// Visits the loops that can be copied, outer ones first. The header is the first block.
void host_visit_loops(Host *host, LLVMValueRef function,
                      void (*visit)(LLVMBasicBlockRef preheader, LLVMBasicBlockRef *blocks,
                                    size_t count, void *context),
                      void *context);
// For such a loop or a single block, in LCSSA form. The copy runs in its place unless `condition`
// holds.
void host_copy_loop(LLVMBasicBlockRef preheader, LLVMBasicBlockRef *blocks, size_t count,
                    LLVMValueRef condition);
// The inlined code gets the call's location where it has none.
bool host_inline(LLVMValueRef call);
// Visits each instruction that leaves the function, after giving exceptions one to leave through.
void host_visit_exits(LLVMValueRef function, void (*visit)(LLVMValueRef exit, void *context),
                      void *context);

// Gives an instruction, a variable or a function's signature the types that `change` returns, and
// leaves operands and initialisers to the caller. The last two are replaced by the result.
LLVMValueRef host_retype(LLVMValueRef value, LLVMTypeRef (*change)(void *context, LLVMTypeRef type),
                         void *context);

void host_add_constructor(LLVMValueRef function, int priority);
// Keeps a variable, with its exact size, through optimisers, sanitizers and linkers.
void host_keep_as_is(LLVMValueRef variable);
// Whether the compiler reads assembly for this triple, in its usual syntax. flang reads none.
bool host_reads_assembly(const char *triple);
void host_erase_named_metadata(LLVMModuleRef module, const char *name);

#ifdef __cplusplus
}
#endif

#endif
