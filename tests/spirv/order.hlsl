// RUN: %hlslc -T cs_6_6 -spirv %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -spirv -Od %s | FileCheck %s

RWStructuredBuffer<int> results;
struct Count { int value; };
static Count count;

int next() { return ++count.value; }
int join(int high, int low) { return high * 100 + low; }
int before(Count seen, int later) { return seen.value * 100 + later; }
void both(out int first, out int second) { first = 1; second = 2; }

[numthreads(1, 1, 1)] void main() {
    // CHECK: OpStore {{.*}} %int_102
    results[0] = join(next(), next());
    // CHECK: OpStore {{.*}} %int_203
    results[1] = before(count, next());
    int table[2][2] = { 10, 11, 12, 13 };
    // CHECK: OpStore {{.*}} %int_11
    results[2] = table[next() - 4][next() - 4];
    int same;
    both(same, same);
    // CHECK: OpStore {{.*}} %int_2{{$}}
    results[3] = same;
}
