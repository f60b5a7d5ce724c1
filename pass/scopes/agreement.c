// Each inlined helper has a word of its own, although they nearly always agree. That would end a
// region at every operation of code like Eigen's. So a stretch of code with several words gets a
// second form, with one word, for when they do agree.
#include "scopes/placeholders.h"

#include "profile/probes.h"
#include "scopes/unit.h"
#include "support/markers.h"
#include "support/setters.h"

// A loop, or a run of instructions, in which the rules cannot change.
typedef struct {
  Value entry; // the branch that leads into it
  List blocks;
  List users, words;
  Value agree, agreed_word;
} Stretch;

typedef struct {
  Job *job;
  List loops, runs;
  Map in_loops; // their blocks
} Search;

// The operand of a marker or probe that may hold a word, or -1.
static int word_position(Job *job, Value instruction) {
  const Marker *marker = marker_of(job, instruction);
  const Probe *probe = probe_of(job, instruction);
  if (marker && marker->has_word)
    return (int)marker_operand_count(marker->kind);
  return probe && !probe->is_tick ? PROBE_FORMAT : -1;
}

static Value word_of(Job *job, Value user) {
  return LLVMGetOperand(user, word_position(job, user));
}

static bool uses_word(Job *job, Value instruction) {
  return word_position(job, instruction) >= 0 &&
         placeholder_of(word_of(job, instruction)) == PLACE_FORMAT;
}

// Whether a word's owner or root comes from entering a scope under the word's own rules.
static bool is_link(Value value, Value word) {
  return (placeholder_of(value) == PLACE_OWNER || placeholder_of(value) == PLACE_ROOT) &&
         LLVMGetOperand(value, LINK_GENERATION) == LLVMGetOperand(word, FORMAT_GENERATION);
}

// An operand of the word as it would be if its links changed nothing.
static Value source_of(Value word, unsigned operand) {
  Value source = LLVMGetOperand(word, operand);
  while (is_link(source, word))
    source = LLVMGetOperand(source, LINK_OUTER);
  return source;
}

static void list_words(Job *job, Stretch *stretch) {
  LOCAL_MAP seen = {0};
  FOR_EACH (Value, user, &stretch->users)
    if (set_add(&seen, word_of(job, user)))
      list_add(&stretch->words, word_of(job, user));
}

static void stretch_free(Stretch *stretch) {
  list_free(&stretch->blocks);
  list_free(&stretch->users);
  list_free(&stretch->words);
}

static bool can_decide_before(Job *job, Stretch *stretch, Value instruction) {
  FOR_EACH (Value, word, &stretch->words)
    for (unsigned i = 0; i < FORMAT_OPERANDS; i++)
      if (!host_dominates(job->host, source_of(word, i), instruction))
        return false;
  return true;
}

// A second form doubles the code, which only frequent changes of word repay.
static bool changes_word_often(Job *job, const Stretch *stretch) {
  enum { MOST_USES_PER_CHANGE = 12 };
  size_t changes = 0;
  for (size_t i = 1; i < stretch->users.count; i++)
    changes += word_of(job, stretch->users.items[i]) != word_of(job, stretch->users.items[i - 1]);
  return changes && changes * MOST_USES_PER_CHANGE >= stretch->users.count;
}

static void consider_loop(Block preheader, Block *blocks, size_t count, void *context) {
  Search *search = context;
  if (map_get(&search->in_loops, blocks[0]))
    return;
  Stretch loop = {.entry = LLVMGetBasicBlockTerminator(preheader)};
  for (size_t i = 0; i < count; i++) {
    list_add(&loop.blocks, blocks[i]);
    FOR_EACH_INSTRUCTION (instruction, blocks[i])
      if (uses_word(search->job, instruction))
        list_add(&loop.users, instruction);
  }
  list_words(search->job, &loop);
  if (changes_word_often(search->job, &loop) && can_decide_before(search->job, &loop, loop.entry)) {
    FOR_EACH (Block, block, &loop.blocks)
      set_add(&search->in_loops, block);
    list_add(&search->loops, job_copy(search->job, &loop, sizeof loop));
  } else {
    stretch_free(&loop);
  }
}

static bool ends_run(Job *job, Value instruction) {
  Value callee = callee_of(instruction);
  const bool is_plain_call = marker_of(job, instruction) || probe_of(job, instruction) ||
                             placeholder_of(instruction) != PLACE_COUNT ||
                             (callee && LLVMGetIntrinsicID(callee) &&
                              LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMTokenTypeKind);
  return LLVMIsATerminatorInst(instruction) || opcode_of(instruction) == LLVMAlloca ||
         (is_call(instruction) && !is_plain_call) || may_change_format(job, instruction);
}

static void consider_runs(Search *search, Block block) {
  Stretch run = {0};
  FOR_EACH_INSTRUCTION (instruction, block) {
    if (uses_word(search->job, instruction))
      list_add(&run.users, instruction);
    if (!run.users.count || !ends_run(search->job, instruction))
      continue;
    list_words(search->job, &run);
    if (changes_word_often(search->job, &run) &&
        host_nesting(search->job->host, instruction) != BESIDE_LOOPS &&
        can_decide_before(search->job, &run, run.users.items[0]))
      list_add(&search->runs, job_copy(search->job, &run, sizeof run));
    else
      stretch_free(&run);
    run = (Stretch){0};
  }
}

static void give_run_its_block(Stretch *run) {
  Value first = run->users.items[0];
  Block before = LLVMGetInstructionParent(first);
  host_split_before(LLVMGetNextInstruction(run->users.items[run->users.count - 1]));
  list_add(&run->blocks, host_split_before(first));
  run->entry = LLVMGetBasicBlockTerminator(before);
}

static Value build_all_equal(Job *job, List *words) {
  Value equal = const_int(job->i1, true);
  FOR_EACH (Value, word, words)
    if (word != words->items[0])
      equal = LLVMBuildAnd(job->builder,
                           LLVMBuildICmp(job->builder, LLVMIntEQ, word, words->items[0], ""), equal,
                           "");
  return equal;
}

// The words as they are while no link changes anything. Most are then the same one.
static void build_short_words(Job *job, Stretch *stretch, List *short_words) {
  LOCAL_MAP built = {0};
  FOR_EACH (Value, word, &stretch->words) {
    Value sources[FORMAT_OPERANDS];
    for (unsigned i = 0; i < FORMAT_OPERANDS; i++)
      sources[i] = source_of(word, i);
    if (map_get2(&built, sources[FORMAT_OWNER], sources[FORMAT_ROOT]))
      continue;
    map_put2(&built, sources[FORMAT_OWNER], sources[FORMAT_ROOT], word);
    list_add(short_words, build_placeholder(job, PLACE_FORMAT, sources, FORMAT_OPERANDS));
  }
}

// Copies the links that lead to an operand of the word, and returns the last.
static Value copy_links(Job *job, Value word, unsigned operand, Map *copies) {
  LOCAL_LIST links = {0};
  Value outer = LLVMGetOperand(word, operand);
  for (; is_link(outer, word) && !map_get(copies, outer); outer = LLVMGetOperand(outer, LINK_OUTER))
    list_add(&links, outer);
  outer = map_get(copies, outer) ? map_get(copies, outer) : outer;
  for (Value link; (link = list_pop(&links));) {
    Value copy = build_copy(job->builder, link);
    LLVMSetOperand(copy, LINK_OUTER, outer);
    map_put(copies, link, outer = copy);
  }
  return outer;
}

static void build_whole_words(Job *job, Stretch *stretch, List *whole_words) {
  LOCAL_MAP copies = {0};
  FOR_EACH (Value, word, &stretch->words) {
    Value operands[FORMAT_OPERANDS];
    for (unsigned i = 0; i < FORMAT_OPERANDS; i++)
      operands[i] = copy_links(job, word, i, &copies);
    list_add(whole_words, build_placeholder(job, PLACE_FORMAT, operands, FORMAT_OPERANDS));
  }
}

static Value build_either(Job *job, Value quick, Block from_quick, Value slow, Block from_slow) {
  Value phi = LLVMBuildPhi(job->builder, LLVMTypeOf(slow), "");
  add_incoming(phi, quick, from_quick);
  add_incoming(phi, slow, from_slow);
  return phi;
}

// Works the words out ahead of the stretch, and from their links only if the rules make that matter.
static void decide_ahead(Job *job, Stretch *stretch) {
  Builder builder = job->builder;
  LOCAL_LIST short_words = {0};
  LOCAL_LIST whole_words = {0};
  LLVMPositionBuilderBefore(builder, stretch->entry);
  build_short_words(job, stretch, &short_words);
  Value generation = LLVMGetOperand(stretch->words.items[0], FORMAT_GENERATION);
  Value are_idle = LLVMBuildIsNotNull(
      builder, LLVMBuildAnd(builder, generation, const_int(job->i32, FPN_IDLE_LINKS), ""), "");
  Value is_quick = LLVMBuildAnd(builder, are_idle, build_all_equal(job, &short_words), "");
  Block quick = LLVMGetInsertBlock(builder);
  build_rare_block(builder, LLVMBuildNot(builder, is_quick, ""), stretch->entry);
  build_whole_words(job, stretch, &whole_words);
  Value agree = build_all_equal(job, &whole_words);
  Block slow = LLVMGetInsertBlock(builder);

  LLVMPositionBuilderBefore(builder, stretch->entry);
  stretch->agree = build_either(job, const_int(job->i1, true), quick, agree, slow);
  stretch->agreed_word = build_either(job, short_words.items[0], quick, whole_words.items[0], slow);
  LOCAL_MAP own_words = {0};
  FOR_EACH (Value, word, &stretch->words)
    map_put(&own_words, word,
            build_either(job, LLVMGetPoison(job->i32), quick,
                         whole_words.items[stretch->words.cursor], slow));
  FOR_EACH (Value, user, &stretch->users)
    LLVMSetOperand(user, word_position(job, user), map_get(&own_words, word_of(job, user)));
}

// What LCSSA is to a loop.
static void pass_results_through_phis(Job *job, Block block) {
  Block after = LLVMGetSuccessor(LLVMGetBasicBlockTerminator(block), 0);
  FOR_EACH_INSTRUCTION (value, block) {
    LOCAL_LIST users = {0};
    FOR_EACH_USE (use, value)
      if (LLVMGetInstructionParent(LLVMGetUser(use)) != block)
        list_add(&users, LLVMGetUser(use));
    if (!users.count)
      continue;
    LLVMPositionBuilder(job->builder, after, LLVMGetFirstInstruction(after));
    Value phi = LLVMBuildPhi(job->builder, LLVMTypeOf(value), "");
    FOR_EACH (Value, user, &users)
      for (int i = 0; i < LLVMGetNumOperands(user); i++)
        if (LLVMGetOperand(user, i) == value)
          LLVMSetOperand(user, i, phi);
    add_incoming(phi, value, block);
  }
}

// The stretch itself becomes the form with one word, and its copy keeps the several.
static void make_second_form(Job *job, Stretch *stretch) {
  host_copy_loop(LLVMGetInstructionParent(stretch->entry), (Block *)stretch->blocks.items,
                 stretch->blocks.count, stretch->agree);
  FOR_EACH (Value, user, &stretch->users)
    LLVMSetOperand(user, word_position(job, user), stretch->agreed_word);
  stretch_free(stretch);
}

void merge_agreeing_words(Job *job, Value function) {
  if (has_attribute(function, "optsize"))
    return;
  host_run_passes(job->host, function, "loop-simplify");
  Search search = {.job = job};
  host_visit_loops(job->host, function, consider_loop, &search);
  FOR_EACH_BLOCK (block, function)
    if (!map_get(&search.in_loops, block))
      consider_runs(&search, block);
  FOR_EACH (Stretch *, run, &search.runs) {
    give_run_its_block(run);
    decide_ahead(job, run);
  }
  FOR_EACH (Stretch *, loop, &search.loops)
    decide_ahead(job, loop);
  FOR_EACH (Stretch *, run, &search.runs) {
    pass_results_through_phis(job, run->blocks.items[0]);
    make_second_form(job, run);
  }
  if (search.loops.count)
    host_run_passes(job->host, function, "lcssa");
  FOR_EACH (Stretch *, loop, &search.loops)
    make_second_form(job, loop);
  list_free(&search.loops);
  list_free(&search.runs);
  map_free(&search.in_loops);
}
