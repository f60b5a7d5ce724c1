// Dead reckoning for a vehicle: a position in degrees, moved a hundred times a second by a few
// centimetres. A float resolves 40 cm at this latitude and would lose every step, so the code uses
// double, which the Cortex-M4F lacks. The Makefile compiles it, unchanged, as float-float.
#include <math.h>
#include <stdio.h>

typedef struct {
  double latitude, longitude; // degrees
} Position;

enum { TICKS_PER_SECOND = 100, SECONDS = 60 };

static const double earth_radius = 6371008.8, radians_per_degree = 0.017453292519943295;

static void advance(Position *position, double heading, double metres) {
  const double degrees = metres / (earth_radius * radians_per_degree);
  position->longitude += degrees * sin(heading) / cos(position->latitude * radians_per_degree);
  position->latitude += degrees * cos(heading);
}

// By the haversine formula.
static double metres_between(Position from, Position to) {
  const double north = sin((to.latitude - from.latitude) * radians_per_degree / 2);
  const double east = sin((to.longitude - from.longitude) * radians_per_degree / 2);
  const double narrowing =
      cos(from.latitude * radians_per_degree) * cos(to.latitude * radians_per_degree);
  return 2 * earth_radius * asin(sqrt(north * north + narrowing * east * east));
}

// These stand for the sensors.
static volatile float metres_per_second = 3.5f, radians_per_second = 0.03125f;

int main(void) {
  const Position start = {48.858370, 2.294481};
  Position position = start;
  double heading = 0;
  for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
    heading += (double)radians_per_second / TICKS_PER_SECOND;
    advance(&position, heading, (double)metres_per_second / TICKS_PER_SECOND);
  }
  printf("at %.8f N %.8f E, %.3f m from the start\n", position.latitude, position.longitude,
         metres_between(start, position));
  return 0;
}
