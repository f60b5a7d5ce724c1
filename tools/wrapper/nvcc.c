// Recognises a CUDA command, and adds what nvcc would: a GPU, the toolkit's headers, its runtime.
#include "nvcc.h"

#include <string.h>

static bool is_toolkit(const char *folder) {
  g_autofree char *header = g_build_filename(folder, "include/cuda_runtime.h", NULL);
  g_autofree char *libdevice = g_build_filename(folder, "nvvm/libdevice", NULL);
  return g_file_test(header, G_FILE_TEST_EXISTS) && g_file_test(libdevice, G_FILE_TEST_EXISTS);
}

// In clang's own order. NULL leaves the search, and the message, to clang.
static char *find_toolkit(const invocation *call) {
  const char *chosen = option_value(call, "--cuda-path=");
  if (chosen)
    return g_strdup(chosen);
  g_autofree char *ptxas = g_find_program_in_path("ptxas");
  g_autofree char *beside = ptxas ? g_canonicalize_filename("../..", ptxas) : NULL;
  if (beside && is_toolkit(beside))
    return g_strdup(beside);
  return is_toolkit("/usr/local/cuda") ? g_strdup("/usr/local/cuda") : NULL;
}

static bool has_cuda_source(const invocation *call) {
  for (guint i = 0; i < call->inputs->len; i++)
    if (g_str_has_suffix(call->inputs->pdata[i], ".cu"))
      return true;
  return g_strcmp0(option_value(call, "-x"), "cuda") == 0;
}

// A link step names no GPU, so only the objects can tell what it needs.
static bool an_object_holds(const invocation *call, const char *name) {
  for (guint i = 0; i < call->inputs->len; i++) {
    const char *path = call->inputs->pdata[i];
    if (!g_str_has_suffix(path, ".o") && !g_str_has_suffix(path, ".a"))
      continue;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    const size_t size = file ? g_mapped_file_get_length(file) : 0;
    if (size && memmem(g_mapped_file_get_contents(file), size, name, strlen(name)))
      return true;
  }
  return false;
}

static void add_in_toolkit(GPtrArray *flags, const char *flag, const char *toolkit,
                           const char *folder) {
  g_autofree char *path = g_build_filename(toolkit, folder, NULL);
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    g_ptr_array_add(flags, g_strconcat(flag, path, NULL));
}

static void add_defaults(invocation *call, const nvcc_request *request, const char *toolkit,
                         bool relocatable_objects) {
  g_autoptr(GPtrArray) flags = g_ptr_array_new();
  toolchain_add(flags, "-Qunused-arguments", "-Wno-unknown-cuda-version", NULL);
  if (!option_value(call, "--offload-arch=") && !option_value(call, "--cuda-gpu-arch="))
    toolchain_add(flags, "--offload-arch=sm_75", NULL); // the oldest that CUDA 13 knows
  if (request->seen)
    toolchain_add(flags, "--cuda-include-ptx=all", NULL);
  if (request->seen && !option_value(call, "-O") &&
      !has_option(call, "--cuda-noopt-device-debug", NULL))
    toolchain_add(flags, "-Xarch_device", "-O3", NULL);
  if (relocatable_objects)
    toolchain_add(flags, "--offload-link", NULL);
  if (toolkit) {
    add_in_toolkit(flags, "--cuda-path=", toolkit, "");
    add_in_toolkit(flags, "-idirafter", toolkit, "include");
    add_in_toolkit(flags, "-idirafter", toolkit, "include/cccl");
    add_in_toolkit(flags, "-L", toolkit, "lib64");
    add_in_toolkit(flags, "-L", toolkit, "lib");
  }
  if (request->runtime && !option_value(call, "-lcudart") && call->inputs->len > 0)
    toolchain_add(flags, request->runtime, "-ldl", "-lrt", "-lpthread", NULL);
  // Libraries must follow the objects, but after -- they would be file names.
  guint end = call->arguments->len;
  g_ptr_array_find_with_equal_func(call->arguments, "--", g_str_equal, &end);
  for (guint i = 0; i < flags->len; i++)
    g_ptr_array_insert(call->arguments, (int)(end + i), flags->pdata[i]);
}

invocation read_cuda_invocation(const GPtrArray *words) {
  nvcc_request request;
  g_autoptr(GPtrArray) translated = translate_nvcc_options(words, &request);
  g_autofree char *refused = request.refused;
  invocation call = read_invocation(TOOLCHAIN_CXX, translated);
  g_autofree char *toolkit = find_toolkit(&call);
  const bool relocatable_objects = toolkit && an_object_holds(&call, ".llvm.offloading");
  if (!request.seen && !has_cuda_source(&call) && !relocatable_objects &&
      !(toolkit && an_object_holds(&call, "__cudaRegisterFatBinary"))) {
    clear_invocation(&call);
    return read_invocation(TOOLCHAIN_CXX, words);
  }
  if (refused)
    toolchain_refuse("nvcc's option %s has no counterpart in clang, which compiles this code%s",
                     refused,
                     g_str_equal(refused, "-dlink") || g_str_equal(refused, "--device-link")
                         ? "; drop this step, and link the -dc objects with fpnarrow-c++"
                         : "");
  add_defaults(&call, &request, toolkit, relocatable_objects);
  return call;
}
