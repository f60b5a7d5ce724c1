// Registers the plugin and its options, and lends the C code what LLVM's C API lacks.
#include "host.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/EscapeEnumerator.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/ValueMapper.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

struct Host {
  PassBuilder &builder;
  FunctionAnalysisManager &analyses;
};

namespace {

// NOLINTBEGIN(bugprone-throwing-static-initialization): this is how LLVM finds options
cl::opt<std::string> format("fpnarrow-format", cl::value_desc("SPEC"),
                            cl::desc("Format of double arithmetic (default: dynamic)"));
cl::opt<std::string> deviceFormat("fpnarrow-device-format", cl::value_desc("SPEC"),
                                  cl::desc("Format for GPU code (default: -fpnarrow-format)"));
cl::opt<std::string> math("fpnarrow-math", cl::value_desc("warn|error|round|ignore"),
                          cl::desc("What to do with calls that compute at full precision"));
cl::opt<bool> scopes("fpnarrow-scopes", cl::desc("Let FPNARROW_FORMAT carry rules"));
cl::opt<bool> profile("fpnarrow-profile", cl::desc("Record what each source line did"));
// NOLINTEND(bugprone-throwing-static-initialization)

const char *given(const cl::opt<std::string> &option) {
  return option.getNumOccurrences() ? option.c_str() : nullptr;
}

// What the text of opt's pipeline says. It is complete before any pass runs.
struct Pipeline {
  PassBuilder *builder = nullptr;
  bool named = false;        // it names a pass of ours, so `default<>` must not rewrite again
  bool expandsLater = false; // a `default<>` follows, and will expand after it has optimised
  bool expands = false;
  bool lacksVectoriser = false;
  std::optional<std::string> format;
};

enum class When : char { Always, UnlessNamed, UnlessLater, UnlessOnlyRewriting };

struct FpnarrowPass : PassInfoMixin<FpnarrowPass> {
  decltype(stage_rewrite) *stage;
  std::shared_ptr<Pipeline> pipeline;
  When when;
  std::optional<std::string> ownFormat;
  bool optimizing;

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const {
    const bool onlyRewriting = pipeline->named && !pipeline->expands;
    if ((when == When::UnlessNamed && pipeline->named) ||
        (when == When::UnlessLater && pipeline->expandsLater) ||
        (when == When::UnlessOnlyRewriting && onlyRewriting))
      return PreservedAnalyses::all();
    const auto &named = ownFormat ? ownFormat : pipeline->format;
    const Options options = {named ? named->c_str() : given(format),
                             given(deviceFormat),
                             given(math),
                             scopes,
                             profile,
                             optimizing,
                             pipeline->lacksVectoriser,
                             pipeline->named,
                             onlyRewriting};
    Host host = {*pipeline->builder,
                 analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager()};
    stage(&host, wrap(&module), &options);
    return PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

bool addNamedPass(StringRef name, ModulePassManager &passes,
                  const std::shared_ptr<Pipeline> &pipeline) {
  if (!name.consume_front("fpnarrow"))
    return false;
  const bool expands = !name.consume_front("-rewrite");
  std::optional<std::string> spec;
  if (name.starts_with("<") && name.ends_with(">"))
    spec = name.drop_front().drop_back().str();
  else if (!name.empty())
    return false;
  *pipeline = {pipeline->builder, true, false, expands, false, spec};
  passes.addPass(FpnarrowPass{{}, stage_rewrite, pipeline, When::Always, spec, true});
  if (expands)
    passes.addPass(FpnarrowPass{{}, stage_expand, pipeline, When::UnlessLater, spec, true});
  return true;
}

void registerPasses(PassBuilder &builder) {
  const auto pipeline = std::make_shared<Pipeline>();
  pipeline->builder = &builder;
  const auto adding = [=](decltype(stage_rewrite) *stage, When when) {
    return [=](ModulePassManager &passes, OptimizationLevel level, auto... phase) {
      pipeline->lacksVectoriser =
          level.getSpeedupLevel() > 1 && ((phase == ThinOrFullLTOPhase::ThinLTOPreLink) || ...);
      pipeline->expandsLater = pipeline->named;
      passes.addPass(FpnarrowPass{{}, stage, pipeline, when, {}, level != OptimizationLevel::O0});
    };
  };
  builder.registerPipelineStartEPCallback(adding(stage_rewrite, When::UnlessNamed));
  builder.registerOptimizerEarlyEPCallback(adding(stage_offer_vectors, When::Always));
  builder.registerOptimizerLastEPCallback(adding(stage_expand, When::UnlessOnlyRewriting));
  builder.registerPipelineParsingCallback([=](StringRef name, ModulePassManager &passes, auto) {
    return addNamedPass(name, passes, pipeline);
  });
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo() {
  PassPluginLibraryInfo info = {};
  info.APIVersion = LLVM_PLUGIN_API_VERSION;
  info.PluginName = "fpnarrow";
  info.PluginVersion = FPNARROW_VERSION;
  info.RegisterPassBuilderCallbacks = registerPasses;
  return info;
}

void host_diagnose(LLVMContextRef context, Severity severity, LLVMValueRef where,
                   const char *text) {
  if (!where) {
    unwrap(context)->emitError(text);
    return;
  }
  const auto *instruction = dyn_cast<Instruction>(unwrap(where));
  const Function *function = instruction ? instruction->getFunction() : unwrap<Function>(where);
  const DiagnosticLocation location = instruction ? DiagnosticLocation(instruction->getDebugLoc())
                                                  : DiagnosticLocation(function->getSubprogram());
  if (severity == SEVERITY_REMARK)
    unwrap(context)->diagnose(OptimizationRemark("fpnarrow", "Rewritten", function) << text);
  else if (severity == SEVERITY_WARNING)
    unwrap(context)->diagnose(DiagnosticInfoOptimizationFailure("fpnarrow", "Finding", location,
                                                                &function->getEntryBlock())
                              << text);
  else
    unwrap(context)->diagnose(DiagnosticInfoUnsupported(*function, text, location));
}

char *host_demangle(const char *name) {
  return strdup(demangle(name).c_str());
}

char *host_absolute_path(const char *path) {
  SmallString<256> whole(path);
  consumeError(errorCodeToError(sys::fs::make_absolute(whole)));
  sys::path::remove_dots(whole, true);
  return strdup(whole.c_str());
}

void host_run_passes(Host *host, LLVMValueRef function, const char *pipeline) {
  FunctionPassManager passes;
  cantFail(host->builder.parsePassPipeline(passes, pipeline));
  host_forget_analyses(host, function);
  passes.run(*unwrap<Function>(function), host->analyses);
}

void host_forget_analyses(Host *host, LLVMValueRef function) {
  host->analyses.clear(*unwrap<Function>(function), "");
}

bool host_dominates(Host *host, LLVMValueRef value, LLVMValueRef instruction) {
  auto *user = unwrap<Instruction>(instruction);
  return host->analyses.getResult<DominatorTreeAnalysis>(*user->getFunction())
      .dominates(unwrap(value), user);
}

namespace {
Loop *loop_round(Host *host, LLVMValueRef instruction) {
  auto *inner = unwrap<Instruction>(instruction);
  return host->analyses.getResult<LoopAnalysis>(*inner->getFunction())
      .getLoopFor(inner->getParent());
}
} // namespace

bool host_is_loop_invariant(Host *host, LLVMValueRef value, LLVMValueRef instruction) {
  const Loop *loop = loop_round(host, instruction);
  return loop && loop->isLoopInvariant(unwrap(value));
}

Nesting host_nesting(Host *host, LLVMValueRef instruction) {
  auto *inner = unwrap<Instruction>(instruction);
  const LoopInfo &loops = host->analyses.getResult<LoopAnalysis>(*inner->getFunction());
  if (const Loop *loop = loops.getLoopFor(inner->getParent()))
    return loop->isInnermost() ? IN_INNERMOST_LOOP : IN_OUTER_LOOP;
  return loops.empty() ? IN_LOOPLESS_FUNCTION : BESIDE_LOOPS;
}

bool host_was_vectorised(Host *host, LLVMValueRef instruction) {
  const Loop *loop = loop_round(host, instruction);
  return loop && getBooleanLoopAttribute(loop, "llvm.loop.isvectorized");
}

void host_interleave_loop(Host *host, LLVMValueRef instruction, unsigned count) {
  Loop *loop = loop_round(host, instruction);
  if (loop && loop->isInnermost() && hasVectorizeTransformation(loop) == TM_Unspecified &&
      !findStringMetadataForLoop(loop, "llvm.loop.interleave.count"))
    addStringMetadataToLoop(loop, "llvm.loop.interleave.count", count);
}

bool host_has_side_effects(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayHaveSideEffects();
}

bool host_is_speculatable(LLVMValueRef instruction) {
  return isSafeToSpeculativelyExecute(unwrap<Instruction>(instruction));
}

bool host_may_write_globals(LLVMValueRef call) {
  return isModSet(unwrap<CallBase>(call)->getMemoryEffects().getModRef(IRMemLocation::Other));
}

LLVMValueRef host_simplify(LLVMValueRef instruction) {
  auto *simplified = unwrap<Instruction>(instruction);
  return wrap(simplifyInstruction(simplified, simplified->getModule()->getDataLayout()));
}

void host_set_fast_math(LLVMValueRef instruction, LLVMFastMathFlags flags) {
  unwrap<Instruction>(instruction)->copyFastMathFlags(FastMathFlags());
  LLVMSetFastMathFlags(instruction, flags);
}

LLVMBasicBlockRef host_split_before(LLVMValueRef instruction) {
  auto *first = unwrap<Instruction>(instruction);
  return wrap(first->getParent()->splitBasicBlock(first->getIterator()));
}

LLVMBasicBlockRef host_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  if (isa<IndirectBrInst>(unwrap(from)->getTerminator()))
    return from;
  const auto options =
      CriticalEdgeSplittingOptions().setMergeIdenticalEdges().setKeepOneInputPHIs();
  BasicBlock *between = SplitCriticalEdge(unwrap(from), unwrap(to), options);
  return between ? wrap(between) : from;
}

LLVMValueRef host_invoke_to_call(LLVMValueRef invoke) {
  return wrap(changeToCall(unwrap<InvokeInst>(invoke)));
}

void host_remove_unreachable_blocks(LLVMValueRef function) {
  EliminateUnreachableBlocks(*unwrap<Function>(function));
}

void host_promote_to_register(LLVMValueRef variable) {
  auto *allocation = unwrap<AllocaInst>(variable);
  DominatorTree dominators(*allocation->getFunction());
  PromoteMemToReg(allocation, dominators);
}

bool host_read_body(LLVMValueRef function) {
  const bool unread = unwrap<Function>(function)->isMaterializable();
  cantFail(unwrap<Function>(function)->materialize());
  return unread;
}

LLVMValueRef host_copy_function(LLVMValueRef function) {
  ValueToValueMapTy copies;
  Function *copy = CloneFunction(unwrap<Function>(function), copies);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  return wrap(copy);
}

bool host_inline(LLVMValueRef call) {
  InlineFunctionInfo details;
  return InlineFunction(*unwrap<CallBase>(call), details).isSuccess();
}

void host_visit_loops(Host *host, LLVMValueRef function,
                      void (*visit)(LLVMBasicBlockRef preheader, LLVMBasicBlockRef *blocks,
                                    size_t count, void *context),
                      void *context) {
  for (const Loop *loop :
       host->analyses.getResult<LoopAnalysis>(*unwrap<Function>(function)).getLoopsInPreorder()) {
    auto blocks = map_to_vector(loop->blocks(), [](BasicBlock *block) { return wrap(block); });
    if (loop->isLoopSimplifyForm() && loop->isSafeToClone() &&
        isa<BranchInst>(loop->getLoopPreheader()->getTerminator()))
      visit(wrap(loop->getLoopPreheader()), blocks.data(), blocks.size(), context);
  }
}

// NOLINTBEGIN(clang-analyzer-*): it misreads LLVM's operand lists and ownership
void host_copy_loop(LLVMBasicBlockRef preheader, LLVMBasicBlockRef *blocks, size_t count,
                    LLVMValueRef condition) {
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> copied;
  for (size_t i = 0; i < count; i++)
    copies[unwrap(blocks[i])] = copied.emplace_back(
        CloneBasicBlock(unwrap(blocks[i]), copies, "", unwrap(preheader)->getParent()));
  remapInstructionsInBlocks(copied, copies);
  for (size_t i = 0; i < count; i++)
    for (BasicBlock *next : successors(unwrap(blocks[i])))
      for (PHINode &phi : next->phis()) {
        Value *value = phi.getIncomingValueForBlock(unwrap(blocks[i]));
        if (!copies.count(next))
          phi.addIncoming(copies.count(value) ? &*copies[value] : value, copied[i]);
      }
  ReplaceInstWithInst(unwrap(preheader)->getTerminator(),
                      BranchInst::Create(unwrap(blocks[0]), copied[0], unwrap(condition)));
}
// NOLINTEND(clang-analyzer-*)

void host_visit_exits(LLVMValueRef function, void (*visit)(LLVMValueRef exit, void *context),
                      void *context) {
  EscapeEnumerator exits(*unwrap<Function>(function));
  while (IRBuilder<> *builder = exits.Next())
    visit(wrap(&*builder->GetInsertPoint()), context);
}

LLVMValueRef host_retype(LLVMValueRef value, LLVMTypeRef (*change)(void *, LLVMTypeRef),
                         void *context) {
  struct Types : ValueMapTypeRemapper {
    std::function<Type *(Type *)> map;
    Type *remapType(Type *type) override { return map(type); }
  } types;
  types.map = [=](Type *type) { return unwrap(change(context, wrap(type))); };
  if (auto *instruction = dyn_cast<Instruction>(unwrap(value))) {
    ValueToValueMapTy none;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): these are flags
    const auto flags = static_cast<RemapFlags>(+RF_IgnoreMissingLocals | +RF_NoModuleLevelChanges);
    RemapInstruction(instruction, none, flags, &types);
    return value;
  }
  if (auto *variable = dyn_cast<GlobalVariable>(unwrap(value))) {
    auto *made = new GlobalVariable(*variable->getParent(), types.map(variable->getValueType()),
                                    variable->isConstant(), variable->getLinkage(), nullptr, "",
                                    variable, {}, variable->getAddressSpace());
    made->copyAttributesFrom(variable);
    made->takeName(variable);
    variable->replaceAllUsesWith(made);
    variable->eraseFromParent();
    return wrap(made);
  }
  auto *old = unwrap<Function>(value);
  Function *function = Function::Create(cast<FunctionType>(types.map(old->getFunctionType())),
                                        old->getLinkage(), old->getAddressSpace());
  old->getParent()->getFunctionList().insert(old->getIterator(), function);
  function->copyAttributesFrom(old);
  function->copyMetadata(old, 0);
  function->takeName(old);
  function->splice(function->begin(), old);
  for (auto [from, to] : zip(old->args(), function->args())) {
    from.mutateType(to.getType());
    from.replaceAllUsesWith(&to);
    for (const auto kind : {Attribute::ByVal, Attribute::ByRef, Attribute::StructRet})
      if (to.hasAttribute(kind))
        function->setAttributes(function->getAttributes().replaceAttributeTypeAtIndex(
            function->getContext(), to.getArgNo() + 1, kind,
            types.map(to.getAttribute(kind).getValueAsType())));
  }
  old->replaceAllUsesWith(function);
  old->eraseFromParent();
  return wrap(function);
}

void host_add_constructor(LLVMValueRef function, int priority) {
  auto *constructor = unwrap<Function>(function);
  // The linker keeps one entry for each name that serves as a key, private names included.
  appendToGlobalCtors(*constructor->getParent(), constructor, priority,
                      constructor->hasLocalLinkage() ? nullptr : constructor);
}

void host_keep_as_is(LLVMValueRef variable) {
  auto *global = unwrap<GlobalVariable>(variable);
  global->setNoSanitizeMetadata();
  appendToUsed(*global->getParent(), global);
}

bool host_reads_assembly(const char *triple) {
  std::string error;
  Triple parsed(triple);
  const Target *target = TargetRegistry::lookupTarget("", parsed, error);
  const cl::Option *syntax = cl::getRegisteredOptions().lookup("x86-asm-syntax");
  return target && target->hasMCAsmParser() && !(syntax && syntax->getNumOccurrences());
}

void host_erase_named_metadata(LLVMModuleRef module, const char *name) {
  if (NamedMDNode *node = unwrap(module)->getNamedMetadata(name))
    node->eraseFromParent();
}
