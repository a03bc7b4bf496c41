/* One loop that waits for memory, and one that waits for a divider. */
#include <stdlib.h>
#include <stdio.h>
__attribute__((noinline)) unsigned chase(const unsigned *next, long n) {
    unsigned p = 0;
    while (n--) p = next[p];
    return p;
}
__attribute__((noinline)) double divide(long n) {
    double s = 1;
    for (long i = 1; i < n; i++) s = s / 1.0000001 + i;
    return s;
}
int main(void) {
    unsigned n = 1u << 22, *next = malloc(n * sizeof *next);
    for (unsigned i = 0; i < n; i++) next[i] = (i * 1664525u + 1013904223u) & (n - 1);
    printf("%u %g\n", chase(next, 4000000), divide(30000000));
    return 0;
}
