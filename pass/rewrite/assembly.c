// Inline assembly: one arithmetic instruction is rewritten, and other arithmetic is reported.
#include "rewrite/rewrite.h"

#include "support/patterns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPERANDS = 3 };

static char *lower_case_text(Job *job, Value assembly) {
  size_t length;
  const char *source = LLVMGetInlineAsmAsmString(assembly, &length);
  char *text = job_text(job, "%.*s", (int)length, source);
  for (char *at = text; *at; at++)
    *at = (char)(*at == '\t' ? ' ' : tolower((unsigned char)*at));
  return text;
}

// Without comments or empty statements.
static void list_statements(Job *job, Value assembly, List *statements) {
  char *text = lower_case_text(job, assembly);
  for (char *line; (line = strsep(&text, "\n"));) {
    char *comment = strstr(line, job->target.arch == ARCH_X86 ? "#" : "//");
    if (comment)
      *comment = 0;
    for (char *statement; (statement = strsep(&line, ";"));) {
      statement += strspn(statement, " ");
      if (*statement && *statement != '#')
        list_add(statements, statement);
    }
  }
}

// The value of operand $number, where $0 is the only output and has a value if an input is tied to it.
static Value operand_value(Rewrite *rewrite, unsigned long number) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction;
  size_t length;
  const char *source = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
  char *constraints = job_text(job, "%.*s", (int)length, source);
  if (!matches(strsep(&constraints, ","), "=?(&)[xvw]"))
    return NULL;
  for (unsigned i = 0; constraints && i < LLVMGetNumArgOperands(call); i++) {
    const char *constraint = strsep(&constraints, ",");
    Value operand = LLVMGetOperand(call, i);
    if (*constraint == '=')
      return NULL;
    if (number ? number != i + 1 : strcmp(constraint, "0") != 0)
      continue;
    if (*constraint == '*' && passed_type(call, i) == LLVMTypeOf(call)) {
      operand = LLVMBuildLoad2(job->builder, LLVMTypeOf(call), operand, "");
      LLVMSetAlignment(operand, 1);
    }
    return LLVMTypeOf(operand) == LLVMTypeOf(call) ? operand : NULL;
  }
  return NULL;
}

// Fills `values` with the destination, then the sources in Intel's and Arm's order. Returns their
// number, or 0 unless all are operands of the statement and the destination is its output.
static unsigned read_operands(Rewrite *rewrite, char *text, Value *values) {
  char *words[MOST_OPERANDS];
  unsigned count = 0;
  while (text && count < MOST_OPERANDS)
    words[count++] = strsep(&text, ",");
  for (unsigned i = 0; i < count; i++) {
    const char *word = words[rewrite->job->target.arch == ARCH_X86 ? count - 1 - i : i];
    if (text || !matches(word, "*( )$@([0-9]?(.2d|.d\\[[01]\\])|{[0-9]:d})*( )"))
      return 0;
    const unsigned long number = strtoul(strpbrk(word, "0123456789"), NULL, 10);
    values[i] = operand_value(rewrite, number);
    if (i == 0 ? number != 0 : !values[i])
      return 0;
    if (strchr(word, '[') && values[i])
      values[i] =
          build_splat(rewrite->job->builder,
                      build_lane(rewrite->job->builder, values[i], strchr(word, '[')[1] - '0'), 2);
  }
  return count;
}

static Value negated_if(Rewrite *rewrite, bool condition, Value value) {
  return condition ? LLVMBuildFNeg(rewrite->job->builder, value, "") : value;
}

static Value spell_out_fused(Rewrite *rewrite, const char *mnemonic, Value *values) {
  // The digits number the two factors and the addend. Arm accumulates.
  const char *order = strpbrk(mnemonic, "123") ? strpbrk(mnemonic, "123") : "231";
  return operate(rewrite, FPN_FMA,
                 negated_if(rewrite, matches(mnemonic, "@(vfn*|fmls)"), values[order[0] - '1']),
                 values[order[1] - '1'],
                 negated_if(rewrite, strstr(mnemonic, "sub"), values[order[2] - '1']));
}

static Value spell_out_statement(Rewrite *rewrite, char *statement) {
  const char *mnemonic = strsep(&statement, " ");
  // A scalar instruction on a vector keeps a lane, and a packed one on a scalar makes no sense.
  const bool is_vector = lanes_of(LLVMTypeOf(rewrite->instruction));
  if (!statement || matches(mnemonic, is_vector ? "*sd" : "*pd") ||
      (is_vector && strstr(statement, ":d}")))
    return NULL;
  Value values[MOST_OPERANDS] = {0};
  const unsigned count = read_operands(rewrite, statement, values);
  if (matches(mnemonic, "@(vf?(n)m@(add|sub)@(132|213|231)[ps]d|fml[as])"))
    return count == 3 && values[0] ? spell_out_fused(rewrite, mnemonic, values) : NULL;
  for (fpn_operation operation = 0; operation < FPN_FMA && count > 1; operation++) {
    const char *name = marker_kind_name(operation);
    if (!matches(mnemonic, job_text(rewrite->job, "@(?(v)%s[ps]d|f%s)", name, name)))
      continue;
    Value *sources = values + count - marker_operand_count(operation);
    return sources[0] ? operate(rewrite, operation, sources[0],
                                operation == FPN_SQRT ? NULL : sources[1], NULL)
                      : NULL;
  }
  return NULL;
}

// Kernels written in assembly get only pointers, so their instructions must give them away.
static bool computes_in_double(const char *statement) {
  static const char *const arithmetic[] = {
      "*@(add|sub|mul|div|sqrt|dp|rcp|132|213|231|14)[ps]d *",                       // x86
      "?(*:*( ))f@(add|sub|mul|div|sqrt|ab|m[las]|nm|cmla|cadd)*@(.d|.2d| d[0-9])*", // Arm, RISC-V
      "v@(add|sub|mul|div|sqrt|ml|nm|fm|fnm)*.f64 *",                                // 32-bit Arm
      "*@(add|sub|mul|div|sqrt|fma|mad|rcp).*f64 *",                                 // PTX
      NULL};
  return matches_any(statement, arithmetic);
}

static bool only_moves(const Rewrite *rewrite, const char *statement) {
  static const char *const moves[] = {
      "?(v)@(mov|and|or|xor|pand|por|pxor|shuf|unpck|perm|blend|broadcast|prefetch)*",
      "@(fmov|fmv|ld|st[rp1-4u.]|prfm|dup|ins|nop|.)*", NULL};
  return matches_any(statement, moves) ||
         (!fpn_is_float_float(rewrite->format) && matches(statement, "?([vf])@(min|max)*"));
}

static bool has_double_operand(Value call) {
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    if (passed_type(call, i) && holds_double(passed_type(call, i)))
      return true;
  return touches_double(call);
}

Value rewrite_assembly(Rewrite *rewrite) {
  Value call = rewrite->instruction, assembly = LLVMGetCalledValue(call);
  LOCAL_LIST statements = {0};
  list_statements(rewrite->job, assembly, &statements);
  bool computes = false;
  FOR_EACH (const char *, statement, &statements)
    computes |= computes_in_double(statement) ||
                (has_double_operand(call) && !only_moves(rewrite, statement));
  if (!computes)
    return NULL;
  Value result = NULL;
  if (statements.count == 1 && has_double_type(call) && opcode_of(call) == LLVMCall &&
      LLVMGetInlineAsmDialect(assembly) == LLVMInlineAsmDialectATT)
    result = spell_out_statement(rewrite, statements.items[0]);
  if (!result)
    flag_full_precision(rewrite, "inline assembly");
  return result;
}
