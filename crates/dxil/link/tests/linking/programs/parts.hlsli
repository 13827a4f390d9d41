// A program is compiled whole, and as two libraries: one with -DPART=1 and one with -DPART=2.
#ifndef PART
#define PART 0
#endif
#define IN_PART(n) (PART == 0 || PART == n)
