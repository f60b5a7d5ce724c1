// Hands results to the fpnarrow command as bits, which no format can round.
#include "report/report.h"
#include "settings/libc.h"
#include "settings/process.h"

#pragma GCC visibility push(default)
#include "fpnarrow.h"
#pragma GCC visibility pop

static const char *mpi_rank(void) {
  static const char variables[][24] = {"PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK",
                                       "SLURM_PROCID"};
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
    if (getenv(variables[i]))
      return getenv(variables[i]);
  return "0";
}

void fpnarrow_observe(const char *name, const double *values, size_t count) {
  if (!count || !values || !getenv(FPN_REPORT_VARIABLE))
    return;
  char file[64];
  (void)snprintf(file, sizeof file, FPN_OBSERVED_PREFIX "%.16s-%d", mpi_rank(), gettid());
  void *stream = fpn_open_report(file);
  if (!stream)
    return;
  const char *label = name ? name : "";
  const fpn_observation header = {strlen(label), count};
  (void)fwrite(&header, sizeof header, 1, stream);
  (void)fprintf(stream, "%s", label);
  (void)fwrite(values, sizeof *values, count, stream);
  fpn_close_report(stream);
}
