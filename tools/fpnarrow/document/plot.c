// Correct digits against a number of bits, as SVG.
#include "document/document.h"

enum { WIDTH = 470, HEIGHT = 250, LEFT = 46, RIGHT = 455, TOP = 12, BOTTOM = 205, MOST_Y = 18 };

static double across(const block *plot, double x) {
  return LEFT + (x - plot->least_x) / (plot->most_x - plot->least_x) * (RIGHT - LEFT);
}

static double down(double y) {
  return BOTTOM - y / MOST_Y * (BOTTOM - TOP);
}

static void append_rule(GString *page, const char *look, double y) {
  append_html(page, "<line class=\"%s\" x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>", look, LEFT,
              RIGHT, down(y), down(y));
}

static void append_axes(GString *page, const block *plot) {
  for (int y = 0; y <= MOST_Y; y += 3) {
    append_rule(page, "grid", y);
    append_html(page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%d</text>\n", LEFT - 10,
                down(y) + 4, y);
  }
  const int step = plot->most_x - plot->least_x > 15 ? 4 : 1;
  for (int x = (int)plot->least_x; x <= plot->most_x; x += step)
    append_html(page, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%d</text>\n",
                across(plot, x), BOTTOM + 19, x);
  append_html(page,
              "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n"
              "<text transform=\"translate(12 %d) rotate(-90)\" text-anchor=\"middle\">"
              "Correct digits</text>\n",
              (LEFT + RIGHT) / 2, HEIGHT - 8, plot->text, (TOP + BOTTOM) / 2);
  if (plot->goal > 0) {
    append_rule(page, "goal", plot->goal);
    append_html(page, "<text x=\"%d\" y=\"%.1f\">goal: %g</text>\n", LEFT + 4, down(plot->goal) - 5,
                plot->goal);
  }
}

void append_plot(GString *page, const block *plot) {
  append_html(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Correct digits: %s\">\n",
              WIDTH, HEIGHT, plot->text);
  append_axes(page, plot);
  g_string_append(page, "<polyline points=\"");
  for (guint i = 0; i < plot->points->len; i++) {
    const point *place = &g_array_index(plot->points, point, i);
    if (place->has_value)
      append_html(page, "%.1f,%.1f ", across(plot, place->x), down(place->y));
  }
  g_string_append(page, "\"/>\n");
  for (guint i = 0; i < plot->points->len; i++) {
    const point *place = &g_array_index(plot->points, point, i);
    append_html(page, "<g class=\"%s\" transform=\"translate(%.1f %.1f)\"><title>%s</title>",
                tone_class(place->tone), across(plot, place->x),
                down(place->has_value ? place->y : 0), place->caption);
    g_string_append(page, place->has_value ? "<circle r=\"3.5\"/></g>\n"
                                           : "<path d=\"M-4-4l8 8m0-8l-8 8\"/></g>\n");
  }
  g_string_append(page, "</svg>\n");
}
