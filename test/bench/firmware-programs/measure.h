// Runs a kernel on an emulated board. measure.c is compiled without the plugin.
#ifndef FPNARROW_BENCH_MEASURE_H
#define FPNARROW_BENCH_MEASURE_H

#define SIDE 128

// Prints the name, the instructions executed, the bytes of stack used and some results' bits.
#ifdef __cplusplus
extern "C"
#endif
    void measure(const char *name,
                 void (*kernel)(int n, const double *a, const double *b, double *c));

#endif
