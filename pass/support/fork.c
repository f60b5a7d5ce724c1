#include "support/fork.h"

#include "support/build.h"

static Fork start(Job *job, Value condition, bool is_likely) {
  Block after = add_next_block(job), otherwise = add_next_block(job), first = add_next_block(job);
  if (is_likely)
    build_likely_branch(job->builder, condition, first, otherwise);
  else
    LLVMBuildCondBr(job->builder, condition, first, otherwise);
  LLVMPositionBuilderAtEnd(job->builder, first);
  return (Fork){.builder = job->builder, .otherwise = otherwise, .after = after};
}

Fork fork_on(Job *job, Value condition) {
  return start(job, condition, true);
}

Fork fork_evenly(Job *job, Value condition) {
  return start(job, condition, false);
}

Value fork_join(Fork *fork, Value result) {
  Block end = LLVMGetInsertBlock(fork->builder);
  LLVMBuildBr(fork->builder, fork->after);
  LLVMPositionBuilderAtEnd(fork->builder, fork->after);
  if (!fork->merged)
    fork->merged = LLVMBuildPhi(fork->builder, LLVMTypeOf(result), "");
  add_incoming(fork->merged, result, end);
  return fork->merged;
}

void fork_otherwise(Fork *fork, Value result) {
  fork_join(fork, result);
  LLVMPositionBuilderAtEnd(fork->builder, fork->otherwise);
}
