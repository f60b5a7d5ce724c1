// Range tests on many doubles at once look only at the top word of each, as an integer key.
#ifndef FPN_KEYS_H
#define FPN_KEYS_H

#include "support/job.h"

// The top words of two vectors of doubles, or of their bits, in one vector and in no useful order.
Value build_top_words(Job *job, Value a, Value b);
// The top halves of two vectors of words, likewise.
Value build_top_halves(Job *job, Value a, Value b);
// `intrinsic` is llvm.smin or llvm.smax, and `earlier` may be NULL. `by_halves` takes a vector of
// words 16 bits at a time, which even SSE2 can.
Value build_extreme(Job *job, const char *intrinsic, Value earlier, Value keys, bool by_halves);

#endif
