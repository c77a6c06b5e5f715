#include "sum.h"
long long sum(int n) { return n ? n + sum(n - 1) : 0; }
