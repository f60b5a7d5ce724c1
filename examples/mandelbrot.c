// Zooms into the Mandelbrot set with float, float-float and double, and draws them side by side. One
// loop serves all three; a rule makes the middle copy compute with pairs of floats.
//
//     fpnarrow-cc -O2 -fpnarrow-format=fp64 mandelbrot.c -o mandelbrot
//     ./mandelbrot picture.ppm [PIXELS]
#include <fpnarrow.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 6000, GAP = 4, MOST_PIXELS = 4096 };

// The number of steps before the point at (right, up) from the centre escapes.
#define DEFINE_ESCAPE(name, Real)                                               \
  static int name(Real right, Real up) {                                        \
    const Real re = (Real) - 0.743643887037151 + right;                         \
    const Real im = (Real)0.131825904205330 + up;                               \
    int steps = 0;                                                              \
    for (Real x = 0, y = 0; steps < MOST_STEPS && x * x + y * y < 4; steps++) { \
      const Real next = x * x - y * y + re;                                     \
      y = 2 * x * y + im;                                                       \
      x = next;                                                                 \
    }                                                                           \
    return steps;                                                               \
  }

DEFINE_ESCAPE(with_float, float)
DEFINE_ESCAPE(with_double, double)
FPNARROW_USE("float-float")
DEFINE_ESCAPE(with_pairs, double)

// Dark blue to pale orange and back, once in each period.
static void paint(unsigned char *pixel, int steps, int period) {
  const int shade = abs(steps % period * 510 / period - 255);
  pixel[0] = 10 + shade * 245 / 255;
  pixel[1] = 20 + shade * 200 / 255;
  pixel[2] = 90 + shade * (255 - shade) / 160 + shade / 4;
}

static void draw_row(FILE *picture, int pixels, double width, int period) {
  static unsigned char line[3 * (MOST_PIXELS + GAP)][3];
  int same[2] = {0, 0};
  for (int row = 0; row < pixels; row++) {
    for (int column = 0; column < pixels; column++) {
      const double right = (column - pixels / 2.0) * width / pixels;
      const double up = (pixels / 2.0 - row) * width / pixels;
      const int steps[] = {with_float((float)right, (float)up), with_pairs(right, up),
                           with_double(right, up)};
      for (int panel = 0; panel < 3; panel++)
        paint(line[panel * (pixels + GAP) + column], steps[panel], period);
      for (int panel = 0; panel < 2; panel++)
        same[panel] += steps[panel] == steps[2];
    }
    fwrite(line, sizeof *line, 3 * pixels + 2 * GAP, picture);
  }
  printf("width %g: float has %d%% of double's pixels, float-float %d%%\n", width,
         100 * same[0] / (pixels * pixels), 100 * same[1] / (pixels * pixels));
}

int main(int argc, char **argv) {
  const int pixels = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 200;
  if (argc < 2 || argc > 3 || pixels < 1 || pixels > MOST_PIXELS) {
    fprintf(stderr, "usage: mandelbrot PICTURE.ppm [PIXELS], with 1 to %d pixels\n", MOST_PIXELS);
    return 2;
  }
  FILE *picture = fopen(argv[1], "wb");
  if (!picture) {
    perror(argv[1]);
    return 1;
  }
  const int across = 3 * pixels + 2 * GAP;
  fprintf(picture, "P6 %d %d 255\n", across, 2 * pixels + GAP);
  draw_row(picture, pixels, 1.5e-6, 256);
  for (int i = 0; i < 3 * across * GAP; i++)
    fputc(0, picture);
  draw_row(picture, pixels, 1e-9, 512);
  if (ferror(picture) | fclose(picture)) {
    perror(argv[1]);
    return 1;
  }
  return 0;
}
