// From third.c and switch.c.
double third_of(double x);
int narrow_to(int bits);
int switch_to(const char *spec);
