// An array is copied only where the copy can be seen.
// RUN: %hlslc -T cs_6_0 -E queue %s | FileCheck %s --check-prefix=ONE
// RUN: %hlslc -T cs_6_0 -E returned %s | FileCheck %s --check-prefix=ONE
// RUN: %hlslc -T cs_6_0 -E constants %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T cs_6_9 -E element %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T cs_6_0 -E scratch %s | FileCheck %s --check-prefix=NONE
// ONE: alloca
// ONE-NOT: alloca
// NONE-NOT: alloca
// NONE: ret void

Buffer<uint> keys;
RWBuffer<float> results;

struct Queue {
  float items[48];
  uint end;
  uint length() { return end; }
};
void append(inout float items[48], inout uint end, float item) { items[end++] = item; }
void appendTo(inout Queue target, float item) { append(target.items, target.end, item); }
Queue gather(uint count) {
  Queue gathered;
  gathered.end = 0;
  for (uint i = 0; i < count; i++) appendTo(gathered, keys[gathered.length()]);
  return gathered;
}

[numthreads(1, 1, 1)] void queue() { results[0] = gather(keys[0]).items[keys[1]]; }
[numthreads(1, 1, 1)] void returned() {
  Queue mine = gather(keys[0]);
  mine.items[keys[2]] += 1;
  results[0] = mine.items[keys[1]];
}

float4 weights[24];
struct Filter {
  float4 weights[24];
  float total;
  void tap(uint at) { total += weights[at].y; }
};
[numthreads(1, 1, 1)] void constants() {
  Filter filter = { weights, 0 };
  for (uint i = 0; i < keys[0]; i++) filter.tap(keys[i]);
  results[0] = filter.total;
}

struct Patch { float3 corners[6]; };
StructuredBuffer<Patch> patches;
[numthreads(1, 1, 1)] void element() {
  Patch patch = patches[keys[0]];
  results[0] = patch.corners[keys[1]].z;
}

[numthreads(1, 1, 1)] void scratch() {
  float2 pairs[16];
  [loop] for (uint i = 0; i < 16; i++) {
    pairs[i].x = keys[i];
    results[i] = 0;
    pairs[i].y = keys[i + 1];
    results[i + 16] = pairs[i].x * pairs[i].y;
  }
}
