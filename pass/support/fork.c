#include "support/fork.h"

#include "support/build.h"

Fork fork_on(Job *job, Value condition) {
  Block after = add_next_block(job), otherwise = add_next_block(job), usual = add_next_block(job);
  build_likely_branch(job->builder, condition, usual, otherwise);
  LLVMPositionBuilderAtEnd(job->builder, usual);
  return (Fork){.builder = job->builder, .otherwise = otherwise, .after = after};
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
