#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>

static char buf[64];

static void ask(const char *q) {
  fputs(q, stdout);
  fflush(stdout);
  if (fgets(buf, sizeof buf, stdin) == NULL) exit(0);
}

static double smaller(double a, double b) { return a < b ? a : b; }

int main(void) {
  int a, w, p;
  double d, f;

q1:
  ask("Age: ");
  a = atoi(buf);
  if (a < 0 || 120 < a) { puts("** age is 0-120 **"); goto q1; }
q2:
  ask("Distance in km: ");
  d = atof(buf);
  if (d <= 0 || 80 < d) { puts("** too short or too far **"); goto q2; }
q3:
  ask("River pass (y/n): ");
  p = toupper(buf[0]);
  if (p != 'Y' && p != 'N') { puts("** y/n **"); goto q3; }
q4:
  ask("Day (1-7): ");
  w = atoi(buf);
  if (w < 1 || 7 < w) { puts("** day is 1-7 **"); goto q4; }

  if (a < 5) {
    puts("Fare: 0.00");
    return 0;
  }

  p = p == 'Y';
  /* true is 1 and false is 0 so I can multiply */
  int pct = 50*(a <= 17) + 30*(a >= 66) + 20*p + (w >= 6)*(20 - 10*p);

  if (d <= 5) f = 2.4;
  else if (d <= 25) f = 1.5 + .4*d;
  else f = 7 + .2*d;

  f = smaller(f, 18) * (100 - smaller(pct, 70)) / 100;
  printf("Fare: %.2f\n", f < 1 ? 1.0 : f);
  return 0;
}
