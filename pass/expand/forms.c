#include "expand/forms.h"

bool changes_sign(Value value) {
  return opcode_of(value) == LLVMFNeg || is_intrinsic_call(value, "llvm.fabs");
}

bool is_copy(Value value) {
  if (!opcode_of(value) || !has_double_type(value))
    return false;
  switch (opcode_of(value)) {
  case LLVMPHI: return LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMScalableVectorTypeKind;
  case LLVMSelect:
  case LLVMFreeze:
  case LLVMShuffleVector:
  case LLVMInsertElement:
  case LLVMExtractElement: return !has_scalable_type(value);
  default: return changes_sign(value) && !has_scalable_type(value);
  }
}

bool is_copied_operand(Value copy, unsigned index) {
  return has_double_type(LLVMGetOperand(copy, index));
}

void add_copies(Map *set, List *members) {
  FOR_EACH (Value, member, members)
    FOR_EACH_USE (use, member)
      if (is_copy(LLVMGetUser(use)) && !map_get(set, LLVMGetUser(use))) {
        map_put(set, LLVMGetUser(use), map_get(set, member));
        list_add(members, LLVMGetUser(use));
      }
}

void keep_consistent(Map *set, const List *members, bool (*holds)(const Map *set, Value member)) {
  LOCAL_LIST doubtful = {0};
  for (size_t i = members->count; i > 0; i--)
    list_add(&doubtful, members->items[i - 1]);
  for (Value member; (member = list_pop(&doubtful));)
    if (map_get(set, member) && !holds(set, member)) {
      map_put(set, member, NULL);
      FOR_EACH_USE (use, member)
        list_add(&doubtful, LLVMGetUser(use));
    }
}

const Domain *forms_domain(Forms *forms, fpn_format format, Value word) {
  Value key = const_int(forms->job->i32, format);
  if (!map_get2(&forms->domains, key, word))
    map_put2(&forms->domains, key, word,
             job_copy(forms->job, &(Domain){format, word}, sizeof(Domain)));
  return map_get2(&forms->domains, key, word);
}

void forms_seed(Forms *forms, Value value) {
  if (LLVMIsAConstant(value) || is_copy(value) || !set_add(&forms->carried, value))
    return;
  LOCAL_LIST reached = {0};
  list_add(&reached, value);
  add_copies(&forms->carried, &reached);
}

void forms_exclude(Forms *forms, Value copy) {
  map_put(&forms->carried, copy, NULL);
}

void forms_define(Forms *forms, const Domain *domain, Value result, Form form) {
  map_put2(&forms->known, result, domain, job_copy(forms->job, &form, sizeof form));
}

bool forms_know(const Forms *forms, const Domain *domain, Value value) {
  return map_get2(&forms->known, value, domain);
}

// An invoke's result exists only on the edge, where a phi's operand cannot be converted.
static bool takes_result_of_terminator(Value phi) {
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
    if (LLVMGetIncomingValue(phi, i) == LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i)))
      return true;
  return false;
}

static bool carries_form(const Forms *forms, const Domain *domain, Value value) {
  if (!is_copy(value) || !map_get(&forms->carried, value))
    return false;
  if (changes_sign(value) && !forms->symmetric) {
    Value source = LLVMGetOperand(value, 0);
    return !is_copy(source) && forms_know(forms, domain, source);
  }
  if (opcode_of(value) == LLVMPHI && takes_result_of_terminator(value))
    return false;
  return !domain->word || host_dominates(forms->job->host, domain->word, value);
}

// Conversions are made at each use. The optimiser merges and hoists them afterwards.
static Form known_or_converted(Forms *forms, const Domain *domain, Value value) {
  const Form *known = map_get2(&forms->known, value, domain);
  if (known)
    return *known;
  if (!LLVMIsUndef(value))
    return forms->convert(forms->job, domain, value);
  Value zero = LLVMConstNull(shaped_like(forms->part_type, value));
  return (Form){{zero, zero}};
}

static Value shuffle_mask(Job *job, Value shuffle) {
  LOCAL_LIST mask = {0};
  for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
    const int lane = LLVMGetMaskValue(shuffle, i);
    list_add(&mask, const_int(job->i32, lane == LLVMGetUndefMaskElem() ? 0 : lane));
  }
  return LLVMConstVector((Value *)mask.items, mask.count);
}

static Value copy_part(Forms *forms, Value copy, Value *operands) {
  Builder builder = forms->job->builder;
  switch (opcode_of(copy)) {
  case LLVMSelect: return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
  case LLVMFreeze: return LLVMBuildFreeze(builder, operands[0], "");
  case LLVMExtractElement: return LLVMBuildExtractElement(builder, operands[0], operands[1], "");
  case LLVMInsertElement:
    return LLVMBuildInsertElement(builder, operands[0], operands[1], operands[2], "");
  default:
    return LLVMBuildShuffleVector(builder, operands[0], operands[1], shuffle_mask(forms->job, copy),
                                  "");
  }
}

static Form copy_form(Forms *forms, const Domain *domain, Value copy) {
  LLVMPositionBuilderBefore(forms->job->builder, copy);
  if (changes_sign(copy))
    return forms->change_sign(forms->job, domain,
                              known_or_converted(forms, domain, LLVMGetOperand(copy, 0)),
                              opcode_of(copy) != LLVMFNeg);
  Value operands[2][3] = {0};
  for (int i = 0; i < LLVMGetNumOperands(copy); i++) {
    Value operand = LLVMGetOperand(copy, i);
    const Form form = is_copied_operand(copy, i) ? known_or_converted(forms, domain, operand)
                                                 : (Form){{operand, operand}};
    operands[0][i] = form.parts[0];
    operands[1][i] = form.parts[1];
  }
  Form form = {0};
  for (unsigned part = 0; part < forms->part_count; part++)
    form.parts[part] = copy_part(forms, copy, operands[part]);
  return form;
}

static Form open_phi(Forms *forms, const Domain *domain, Value phi) {
  Form form = {0};
  LLVMPositionBuilderBefore(forms->job->builder, phi);
  for (unsigned part = 0; part < forms->part_count; part++)
    form.parts[part] = LLVMBuildPhi(forms->job->builder, shaped_like(forms->part_type, phi), "");
  list_add(&forms->open_phis, phi);
  list_add(&forms->open_phis, (void *)domain);
  return form;
}

static bool awaits_form(const Forms *forms, const Domain *domain, Value value) {
  return !forms_know(forms, domain, value) && carries_form(forms, domain, value);
}

// Without recursion, because a chain of selects can be as long as the function.
Form form_for(Forms *forms, const Domain *domain, Value value, Value user) {
  LOCAL_LIST stack = {0};
  if (awaits_form(forms, domain, value))
    list_add(&stack, value);
  while (stack.count) {
    const size_t depth = stack.count;
    Value copy = stack.items[depth - 1];
    const bool is_phi = opcode_of(copy) == LLVMPHI;
    for (int i = 0; !is_phi && i < LLVMGetNumOperands(copy) && stack.count == depth; i++)
      if (awaits_form(forms, domain, LLVMGetOperand(copy, i)))
        list_add(&stack, LLVMGetOperand(copy, i));
    if (stack.count == depth)
      forms_define(forms, domain, list_pop(&stack),
                   (is_phi ? open_phi : copy_form)(forms, domain, copy));
  }
  LLVMPositionBuilderBefore(forms->job->builder, user);
  return known_or_converted(forms, domain, value);
}

static void close_phi(Forms *forms, const Domain *domain, Value phi) {
  const Form *merged = map_get2(&forms->known, phi, domain);
  LOCAL_MAP by_block = {0}; // a switch's edges from one block must bring the same value
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Block from = LLVMGetIncomingBlock(phi, i);
    if (!map_get(&by_block, from)) {
      const Form form =
          form_for(forms, domain, LLVMGetIncomingValue(phi, i), LLVMGetBasicBlockTerminator(from));
      map_put(&by_block, from, job_copy(forms->job, &form, sizeof form));
    }
    for (unsigned part = 0; part < forms->part_count; part++)
      add_incoming(merged->parts[part], ((Form *)map_get(&by_block, from))->parts[part], from);
  }
}

void forms_finish(Forms *forms) {
  for (const Domain *domain; (domain = list_pop(&forms->open_phis));)
    close_phi(forms, domain, list_pop(&forms->open_phis));
  list_free(&forms->open_phis);
  map_free(&forms->domains);
  map_free(&forms->known);
  map_free(&forms->carried);
}
