// Lets fpnarrow-c++ stand in for nvcc.
#ifndef FPN_NVCC_H
#define FPN_NVCC_H

#include "wrapper.h"

// What nvcc's options asked for, beyond their translation.
typedef struct {
  bool seen;           // an option that only nvcc has
  const char *runtime; // the -l flag for CUDA's runtime, or NULL for none
  char *refused;       // the first option with no counterpart in clang
} nvcc_request;

// Returns `words` in clang's spelling.
GPtrArray *translate_nvcc_options(const GPtrArray *words, nvcc_request *request);

// read_invocation for C++. A CUDA command also gets what nvcc would add by itself.
invocation read_cuda_invocation(const GPtrArray *words);

#endif
