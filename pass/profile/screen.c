// Tests all the values of a line at once. Two vectors give one vector of keys, and only the least
// and greatest keys are compared with the line's window.
#include "profile/lower.h"

#include "support/keys.h"
#include "support/markers.h"

typedef struct {
  Job *job;
  Value counters;
  Value format; // NULL for the first look, which needs none and lets no zero pass
  Value outside[FPN_MOST_LANES + 1]; // by the lanes of the values
  Value has_other_format;
} Screen;

// The values of one line that have the same number of lanes, or that are scalars and pairs.
typedef struct {
  Value site;
  unsigned lanes;
  bool has_sum;
  List steady, changing; // apart, so that the work on the first can leave the loop
  Map listed;
  Value least, greatest;
} Line;

static Value either(Builder builder, Value earlier, Value condition) {
  return earlier ? LLVMBuildOr(builder, earlier, condition, "") : condition;
}

static Value ones_if_zero(Job *job, Value x) {
  Value is_zero = LLVMBuildFCmp(job->builder, LLVMRealOEQ, x, LLVMConstNull(LLVMTypeOf(x)), "");
  return LLVMBuildSExt(job->builder, is_zero, shaped_like(job->i64, x), "");
}

static void add_keys(const Screen *screen, Line *line, Value a, Value b) {
  Job *job = screen->job;
  Builder builder = job->builder;
  Value keys = build_top_words(job, a, b);
  // Poison in a lane that the program does not use must not hide the others.
  keys = LLVMIsAConstant(keys) ? keys : LLVMBuildFreeze(builder, keys, "");
  keys = LLVMBuildOr(builder, keys, const_int(LLVMTypeOf(keys), UINT32_C(1) << 31), "");
  line->greatest = build_extreme(job, "llvm.smax", line->greatest, keys, true);
  if (screen->format) {
    Value zeros = build_top_words(job, ones_if_zero(job, a), ones_if_zero(job, b));
    keys = LLVMBuildOr(builder, keys,
                       LLVMIsAConstant(zeros) ? zeros : LLVMBuildFreeze(builder, zeros, ""), "");
  }
  line->least = build_extreme(job, "llvm.smin", line->least, keys, true);
}

static void add_all_keys(const Screen *screen, Line *line, const List *values) {
  Builder builder = screen->job->builder;
  LOCAL_LIST vectors = {0};
  LOCAL_LIST scalars = {0};
  for (size_t i = 0; i < values->count; i++)
    list_add(lanes_of(LLVMTypeOf(values->items[i])) ? &vectors : &scalars, values->items[i]);
  for (size_t i = 0; i < scalars.count; i += 2) {
    Value pair = build_splat(builder, scalars.items[i], 2);
    list_add(&vectors, i + 1 < scalars.count
                           ? build_with_lane(builder, pair, 1, scalars.items[i + 1])
                           : pair);
  }
  for (size_t i = 0; i < vectors.count; i += 2)
    add_keys(screen, line, vectors.items[i], vectors.items[i + (i + 1 < vectors.count)]);
}

static void compare(Screen *screen, const Line *line, Value keys, LLVMIntPredicate fails,
                    size_t member) {
  Job *job = screen->job;
  Builder builder = job->builder;
  Value stored = load_from_window(job, screen->counters, line->site,
                                  LLVMVectorType(job->i32, FPN_KEY_LANES), member);
  Value mask[2 * FPN_MOST_LANES];
  for (unsigned i = 0; i < 2 * line->lanes; i++)
    mask[i] = const_int(job->i32, i % FPN_KEY_LANES);
  Value limit =
      LLVMBuildShuffleVector(builder, stored, stored, LLVMConstVector(mask, 2 * line->lanes), "");
  Value outside = LLVMBuildICmp(builder, fails, keys, limit, ""),
        *all = &screen->outside[line->lanes];
  *all = either(builder, *all, outside);
}

static void test_line(Screen *screen, Line *line) {
  add_all_keys(screen, line, &line->steady);
  add_all_keys(screen, line, &line->changing);
  compare(screen, line, line->greatest, LLVMIntSGT, offsetof(fpn_window, high_key));
  compare(screen, line, line->least, LLVMIntSLT,
          line->has_sum && !screen->format ? offsetof(fpn_window, quiet_key)
                                           : offsetof(fpn_window, low_key));
  if (!screen->format)
    return;
  Job *job = screen->job;
  Value format =
      load_from_window(job, screen->counters, line->site, job->i32, offsetof(fpn_window, format));
  screen->has_other_format =
      either(job->builder, screen->has_other_format,
             LLVMBuildICmp(job->builder, LLVMIntNE, format, screen->format, ""));
}

// A lane that is masked off holds zero, which the first look would not let pass.
static Value with_masked_lanes_known(const Screen *screen, const Sample *sample, Value value) {
  Job *job = screen->job;
  if (screen->format || !sample->mask)
    return value;
  Value high =
      load_from_window(job, screen->counters, sample->site, job->f64, offsetof(fpn_window, high));
  return LLVMBuildSelect(job->builder, sample->mask, value,
                         build_splat(job->builder, high, lanes_of(LLVMTypeOf(value))), "");
}

static void add_value(const Screen *screen, Line *line, const Sample *sample, Value value,
                      bool is_steady) {
  if (set_add(&line->listed, value))
    list_add(is_steady ? &line->steady : &line->changing,
             with_masked_lanes_known(screen, sample, value));
}

static void add_sample(const Screen *screen, Line *line, const Sample *sample, Terms terms) {
  const bool needs_terms = is_sum(sample->operation) && !screen->format;
  line->has_sum |= is_sum(sample->operation);
  for (unsigned i = 0; i < marker_operand_count(sample->operation); i++)
    if (needs_terms || sample->fresh >> i & 1)
      add_value(screen, line, sample, sample->operands[i], sample->steady >> i & 1);
  if (needs_terms)
    add_value(screen, line, sample, terms.a, false);
  add_value(screen, line, sample, terms.unrounded, false);
}

static unsigned vector_lanes(const Sample *sample) {
  const unsigned lanes = lanes_of(LLVMTypeOf(sample->result));
  return lanes ? lanes : 2;
}

static Value build_is_outside(Screen *screen, const Sample *samples, const Terms *terms,
                              size_t count) {
  Job *job = screen->job;
  LOCAL_MAP tested = {0};
  for (size_t first = 0; first < count; first++) {
    if (map_get(&tested, &samples[first]))
      continue;
    Line line = {.site = samples[first].site, .lanes = vector_lanes(&samples[first])};
    for (size_t i = first; i < count; i++)
      if (share_line(job, &samples[i], &samples[first]) &&
          vector_lanes(&samples[i]) == line.lanes) {
        add_sample(screen, &line, &samples[i], terms[i]);
        set_add(&tested, (void *)&samples[i]);
      }
    test_line(screen, &line);
    list_free(&line.steady);
    list_free(&line.changing);
    map_free(&line.listed);
  }
  Value any = screen->has_other_format;
  for (unsigned lanes = 0; lanes <= FPN_MOST_LANES; lanes++)
    if (screen->outside[lanes])
      any = either(job->builder, any, build_any(job->builder, screen->outside[lanes]));
  return any;
}

// A window that was made in another format serves too, because fp64's range holds every other.
Value build_is_eventful(Job *job, Value counters, const Sample *samples, size_t count) {
  Terms terms[MOST_SAMPLES];
  for (size_t i = 0; i < count; i++)
    terms[i] = samples[i].operation == FPN_FMA
                   ? build_terms(job, &samples[i])
                   : (Terms){.a = samples[i].operands[0], .unrounded = samples[i].result};
  return build_is_outside(&(Screen){.job = job, .counters = counters}, samples, terms, count);
}

Value build_is_unknown(Job *job, Value counters, const Sample *samples, const Terms *terms,
                       size_t count) {
  Screen screen = {.job = job, .counters = counters, .format = samples[0].format};
  return build_is_outside(&screen, samples, terms, count);
}
