// nvcc's options in clang's spelling.
#include "nvcc.h"

#include <string.h>

typedef struct option option;
typedef struct {
  const option *option;
  const char *name, *value; // as typed
  GPtrArray *out;
  nvcc_request *request;
} use;

struct option {
  const char *names; // between blanks
  void (*translate)(const use *given);
  const char *clang;
  bool clang_has_it_too;
};

G_NORETURN static void refuse_value(const use *given, const char *valid) {
  toolchain_refuse("nvcc's %s '%s' is not supported; it takes %s", given->name, given->value,
                   valid);
}

// The only kind of option that has no value.
static void flag(const use *given) {
  toolchain_split_arguments(given->out, given->option->clang);
}

static void ignored(const use *given) {
  (void)given;
}

static void joined(const use *given) {
  g_ptr_array_add(given->out, g_strconcat(given->option->clang, given->value, NULL));
}

// Commas part the items, unless escaped.
static GStrv list_items(const char *list) {
  GStrv items = g_regex_split_simple("(?<!\\\\),", list, G_REGEX_RAW, 0);
  for (char **item = items; *item; item++) {
    GString *text = g_string_new(*item);
    g_string_replace(text, "\\,", ",", 0);
    g_free(*item);
    *item = g_string_free(text, false);
  }
  return items;
}

static void list(const use *given) {
  g_auto(GStrv) items = list_items(given->value);
  for (char **item = items; *item; item++)
    toolchain_add(given->out, given->option->clang, *item, NULL);
}

// nvcc hands these to a shell, so an item may hold several words.
static void forwarded(const use *given) {
  g_auto(GStrv) items = list_items(given->value);
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  for (char **item = items; *item; item++)
    toolchain_split_arguments(words, *item);
  for (guint i = 0; i < words->len; i++) {
    toolchain_split_arguments(given->out, given->option->clang);
    toolchain_add(given->out, words->pdata[i], NULL);
  }
}

static bool is_true(const use *given) {
  if (!g_str_equal(given->value, "true") && !g_str_equal(given->value, "false"))
    refuse_value(given, "true or false");
  return g_str_equal(given->value, "true");
}

static void if_true(const use *given) {
  if (is_true(given))
    flag(given);
}

static void if_false(const use *given) {
  if (!is_true(given))
    flag(given);
}

// clang names one real GPU for both the PTX and the machine code.
static void gpus(const use *given) {
  const char *codes = strstr(given->value, "code=");
  const char *architecture = strstr(given->value, "arch=");
  g_autofree char *wanted = g_strdup(codes ? codes + strlen("code=") : given->value);
  if (codes && architecture > codes)
    *strstr(wanted, "arch=") = '\0';
  g_auto(GStrv) names = g_strsplit_set(wanted, ",[]\"\\ ", -1);
  const guint before = given->out->len;
  for (char **name = names; *name; name++)
    if (matches("^(sm|compute)_[0-9]+[af]?$", *name))
      g_ptr_array_add(given->out, g_strconcat("--offload-arch=sm", strchr(*name, '_'), NULL));
    else if (g_str_equal(*name, "native"))
      toolchain_add(given->out, "--offload-arch=native", NULL);
    else if (**name)
      refuse_value(given, "GPUs by name, such as sm_89 or compute_89, or native");
  if (given->out->len == before)
    refuse_value(given, "at least one GPU, such as sm_89");
}

static void language(const use *given) {
  toolchain_add(given->out, "-x", g_str_equal(given->value, "cu") ? "cuda" : given->value, NULL);
}

static void register_limit(const use *given) {
  toolchain_add(given->out, "-Xcuda-ptxas", NULL);
  joined(given);
}

static void default_stream(const use *given) {
  if (g_str_equal(given->value, "per-thread"))
    flag(given);
  else if (!g_str_equal(given->value, "legacy") && !g_str_equal(given->value, "null"))
    refuse_value(given, "legacy, null or per-thread");
}

static void runtime(const use *given) {
  if (g_str_equal(given->value, "shared"))
    given->request->runtime = "-lcudart";
  else if (g_str_equal(given->value, "none"))
    given->request->runtime = NULL;
  else if (!g_str_equal(given->value, "static"))
    refuse_value(given, "static, shared or none");
}

#define RELOCATABLE "-fgpu-rdc --offload-new-driver"
#define FLUSH_FLOATS "-fgpu-flush-denormals-to-zero"

static const option options[] = {
    {"-arch --gpu-architecture -code --gpu-code -gencode --generate-code", gpus, NULL, false},
    {"-Xcompiler --compiler-options", forwarded, "", false},
    {"-Xptxas --ptxas-options", forwarded, "-Xcuda-ptxas", false},
    {"-Xlinker --linker-options", forwarded, "-Xlinker", true},
    {"-rdc --relocatable-device-code", if_true, RELOCATABLE, false},
    {"-dc --device-c", flag, RELOCATABLE " -c", false},
    {"-dw --device-w --compile", flag, "-c", true},
    {"-ptx --ptx", flag, "--cuda-device-only -S", false},
    {"-cubin --cubin", flag, "--cuda-device-only -c", false},
    {"-x --x", language, NULL, true},
    {"-std --std", joined, "-std=", true},
    {"--optimize", joined, "-O", true},
    {"--output-file", joined, "--output=", false},
    {"-I --include-path", list, "-I", true},
    {"-isystem --system-include", list, "-isystem", true},
    {"-L --library-path", list, "-L", true},
    {"-l --library", list, "-l", true},
    {"--pre-include", list, "-include", false},
    {"-G --device-debug", flag, "-g --cuda-noopt-device-debug", true},
    {"-use_fast_math --use_fast_math", flag, FLUSH_FLOATS " -fgpu-approx-transcendentals", false},
    {"-ftz --ftz", if_true, FLUSH_FLOATS, false},
    {"-fmad --fmad", if_false, "-Xarch_device -ffp-contract=off", false},
    {"-maxrregcount --maxrregcount", register_limit, "--maxrregcount=", false},
    {"-res-usage --resource-usage", flag, "-Xcuda-ptxas -v", false},
    {"-default-stream --default-stream", default_stream,
     "-fgpu-default-stream=per-thread -DCUDA_API_PER_THREAD_DEFAULT_STREAM", false},
    {"-cudart --cudart", runtime, NULL, false},
    {"--disable-warnings", flag, "-w", false},
    {"-dryrun --dryrun", flag, "-###", false},
    {"--m64", flag, "-m64", false},
    // What clang does unasked.
    {"-lineinfo --generate-line-info -expt-relaxed-constexpr --expt-relaxed-constexpr "
     "-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda "
     "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
     "-forward-unknown-to-host-linker --forward-unknown-to-host-linker "
     "-allow-unsupported-compiler --allow-unsupported-compiler "
     "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets",
     flag, "", false},
    // They steer nvcc's own host compiler, threads and messages.
    {"-ccbin --compiler-bindir --threads -diag-suppress --diag-suppress", ignored, NULL, false},
    {"-t", ignored, NULL, true},
};

// clang would misread several of these in silence: -lib as a library, -odir as an output file.
static const char without_counterpart[] =
    "-dlink --device-link -nodlink --no-device-link -dlto --dlink-time-opt -lto --lto -ltoir "
    "--ltoir -lib --lib -link --link -run --run -run-args --run-args -cuda --cuda -fatbin --fatbin "
    "-optix-ir --optix-ir -odir --output-directory -objtemp -optf --options-file -opt-info -ldir "
    "--libdevice-directory -dopt --dopt -keep --keep -keep-dir --keep-dir -Xnvlink "
    "--nvlink-options -Xarchive --archive-options -Xcudafe -Xfatbin -Xcicc -cudadevrt --cudadevrt "
    "-prec-div --prec-div -prec-sqrt --prec-sqrt -restrict --restrict -src-in-ptx --source-in-ptx "
    "-ewp --extensible-whole-program -extra-device-vectorization --extra-device-vectorization "
    "-split-compile --split-compile -diag-error --diag-error -diag-warn --diag-warn --Werror";

static bool is_among(const char *names, const char *name) {
  const size_t length = strlen(name);
  for (const char *at = names; length && (at = strstr(at, name)); at++)
    if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

static const option *find_option(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (is_among(options[i].names, name))
      return &options[i];
  return NULL;
}

// Returns how many words it took.
static guint translate(const char *word, const char *next, GPtrArray *out, nvcc_request *request) {
  const char *equals = strchr(word, '=');
  g_autofree char *name = g_strndup(word, strcspn(word, "="));
  const use given = {find_option(name), name, equals ? equals + 1 : next, out, request};
  if (!given.option) {
    if (!request->refused && is_among(without_counterpart, name))
      request->refused = g_strdup(name);
    const bool has_value = next && toolchain_takes_value(word);
    toolchain_add(out, word, has_value ? next : NULL, NULL);
    return has_value ? 2 : 1;
  }
  const bool has_value = given.option->translate != flag;
  if (has_value && !given.value)
    toolchain_refuse("%s needs a value", name);
  request->seen |= !given.option->clang_has_it_too;
  given.option->translate(&given);
  return has_value && !equals ? 2 : 1;
}

GPtrArray *translate_nvcc_options(const GPtrArray *words, nvcc_request *request) {
  *request = (nvcc_request){.runtime = "-lcudart_static"};
  GPtrArray *out = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < words->len;)
    i += translate(words->pdata[i], i + 1 < words->len ? words->pdata[i + 1] : NULL, out, request);
  return out;
}
