// A vector loop whose data are special runs its steps all the time. There, one step takes in those
// whose results only it uses: a whole expression then costs one call, and its constants one load.
#include "reduce/lower.h"

enum { MOST_LEAVES = MOST_STEP_ARGUMENTS - 1, MOST_BRANCHES = 16 };

static unsigned operand_count(const Step *step) {
  return marker_operand_count(step->kind);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as MOST_BRANCHES
static Value build_branch(Job *job, const Step *step, Value **leaves, Value word,
                          BuildBody *build) {
  Value arguments[FPN_MOST_OPERANDS + 1];
  unsigned count = 0;
  for (; count < operand_count(step); count++) {
    const Step *inner = step->inner[count];
    Value value = inner ? build_branch(job, inner, leaves, word, build) : *(*leaves)++;
    arguments[count] =
        inner && is_operation(inner->kind) ? build_member(job->builder, value, 1) : value;
  }
  if (fpn_is_dynamic(step->format))
    arguments[count++] = word;
  return build(job, step, arguments, count);
}

Value build_tree(Job *job, const Step *step, Value *parameters, unsigned count, BuildBody *build) {
  if (!step->inner[0] && !step->inner[1] && !step->inner[2])
    return build(job, step, parameters, count);
  return build_branch(job, step, &parameters, parameters[count - 1], build);
}

// A tree while it grows.
typedef struct {
  Job *job;
  Value root, leaves[MOST_STEP_ARGUMENTS];
  unsigned count, promised; // the leaves so far, and all of them if no more steps are taken in
  List taken;               // calls and what unpacks them, each before its operands
  unsigned branches;
} Tree;

static bool may_join_tree(Job *job, Value call) {
  const Step *step = step_of(job, call);
  return step && step->build_body == build_reduced_body && operand_lanes(call) &&
         may_round_by_value(job, step) && !is_stochastic(step->format);
}

// The call that makes an operand's form for this use alone, or NULL.
static Value branch_at(Tree *tree, Value operand) {
  Value call = operand;
  if (opcode_of(operand) == LLVMExtractValue && *LLVMGetIndices(operand) == 1)
    call = LLVMGetOperand(operand, 0);
  if (!may_join_tree(tree->job, call) || !has_one_use(operand) || !has_one_use(call) ||
      LLVMGetInstructionParent(call) != LLVMGetInstructionParent(tree->root))
    return NULL;
  const Step *step = step_of(tree->job, call);
  const bool agrees =
      step->format == step_of(tree->job, tree->root)->format &&
      (!fpn_is_dynamic(step->format) || word_of_step(call) == word_of_step(tree->root));
  const bool fits =
      tree->branches < MOST_BRANCHES && tree->promised + operand_count(step) - 1 <= MOST_LEAVES;
  return agrees && fits ? call : NULL;
}

// The step of `call` with all that it takes in. Its name spells the expression.
// NOLINTNEXTLINE(misc-no-recursion): as deep as MOST_BRANCHES
static Step *grow(Tree *tree, Value call) {
  Job *job = tree->job;
  Step *step = job_copy(job, step_of(job, call), sizeof *step);
  for (unsigned i = 0; i < operand_count(step); i++) {
    Value operand = LLVMGetOperand(call, i), inner = branch_at(tree, operand);
    if (inner) {
      tree->branches++;
      tree->promised += operand_count(step_of(job, inner)) - 1;
      if (operand != inner)
        list_add(&tree->taken, operand);
      list_add(&tree->taken, inner);
      step->inner[i] = grow(tree, inner);
    } else {
      tree->leaves[tree->count++] = operand;
    }
    step->name = job_text(job, "%s_%s", step->name, inner ? step->inner[i]->name : "x");
  }
  return step;
}

static bool is_only_stored(Value call) {
  FOR_EACH_USE (use, call)
    if (opcode_of(LLVMGetUser(use)) != LLVMExtractValue || *LLVMGetIndices(LLVMGetUser(use)) != 0)
      return false;
  return true;
}

static void replace_with_tree(Job *job, Value root, Map *erased) {
  Tree tree = {.job = job, .root = root, .promised = operand_count(step_of(job, root))};
  Step *step = grow(&tree, root);
  if (!tree.branches)
    return;
  if (is_only_stored(root)) {
    step->variant |= ONLY_STORED;
    step->name = job_text(job, "%s.stored", step->name);
  }
  if (fpn_is_dynamic(step->format))
    tree.leaves[tree.count++] = word_of_step(root);
  LLVMPositionBuilderBefore(job->builder, root);
  replace_instruction(root, build_step(job, step, LLVMTypeOf(root), tree.leaves, tree.count));
  FOR_EACH (Value, instruction, &tree.taken) {
    set_add(erased, instruction);
    LLVMInstructionEraseFromParent(instruction);
  }
  list_free(&tree.taken);
}

void join_steps_into_trees(Job *job, Value function) {
  LOCAL_LIST calls = {0};
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (call, block)
      if (may_join_tree(job, call) && host_nesting(job->host, call) == IN_INNERMOST_LOOP)
        list_add(&calls, call);
  LOCAL_MAP erased = {0};
  for (Value call; (call = list_pop(&calls));)
    if (!map_get(&erased, call))
      replace_with_tree(job, call, &erased);
}
