// What is undefined is an error if its code survives, unless only needless unrolling shows it.
// RUN: not %hlslc -T ps_6_0 -E scaled %s 2>&1 | FileCheck %s --check-prefix=SCALED
// RUN: %hlslc -T ps_6_0 -E scaled -Vd %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E averaged %s 2>&1 | FileCheck %s --check-prefix=AVERAGED
// RUN: not %hlslc -T ps_6_0 -E fetched %s 2>&1 | FileCheck %s --check-prefix=FETCHED
// RUN: not %hlslc -T ps_6_0 -E filled %s 2>&1 | FileCheck %s --check-prefix=FILLED
// RUN: %hlslc -T ps_6_0 -E filled -Wno-write-past-end %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E rebound %s 2>&1 | FileCheck %s --check-prefix=REBOUND
// RUN: %hlslc -T ps_6_0 -E passed %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E guarded %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E partial %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E accumulated %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E searched -HV 2018 %s | FileCheck %s
// RUN: %hlslc -T cs_6_0 -E overflowing %s | FileCheck %s --check-prefix=SHARED

// CHECK: define void
RWBuffer<uint> counts, spare;
float3 steps;
float4 planes[2];

float scaled(float depth : DEPTH) : SV_Target {
  float gain;
  if (depth > 1) return 0;
  // SCALED: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [uninitialized-value]
  return lerp(gain, depth, 0.5);
}

uint mean(uint total, uint count) { return total / count; }
void averaged(uint total : TOTAL) {
  // AVERAGED: :[[@LINE+2]]:{{[0-9]+}}: error: {{.*}} [division-by-zero]
  // AVERAGED: :[[@LINE-3]]:{{[0-9]+}}: note: the division is here
  counts[0] = mean(total, 0) + 1;
}

float fetched(float2 uv : UV) : SV_Target {
  float pair[2] = { uv.x, uv.y }, sum = 0;
  // FETCHED: :[[@LINE+1]]:{{[0-9]+}}: error: index 2 is out of bounds for 2 elements
  for (uint i = 0; i <= 2; i++) sum += pair[i];
  return sum;
}

float3 filled(float value : VALUE) : SV_Target {
  float3 color;
  // FILLED: :[[@LINE+1]]:{{[0-9]+}}: error: this writes to index 3 of 3 elements
  [unroll] for (uint i = 0; i < 4; i++) color[i] = value;
  return color;
}

void rebound() {
  // REBOUND: :[[@LINE+1]]:{{[0-9]+}}: error: a bound resource cannot be assigned
  counts = spare;
  counts[0] = 1;
}

void bump(inout RWBuffer<uint> buffer) { buffer[0]++; }
void passed() { bump(counts); }

float4 guarded(uint used : USED) : SV_Target {
  float4 sum = 0;
  for (uint i = 0; i < 4; i++)
    if (i < used) sum += planes[i];
  return sum;
}

void partial(uint used : USED) {
  uint list[3];
  list[0] = list[1] = used;
  for (uint i = 0; i < 3; i++)
    if (i < used) counts[i] = list[i];
}

float accumulated(float3 terms : TERMS) : SV_Target {
  float sum;
  for (uint i = 0; i < 3; i++) sum += terms[i];
  return sum;
}

uint searched(float depth : DEPTH) : SV_Target {
  uint i = 0;
  while (i < 3 && steps[i] < depth) i++;
  return i;
}

// A write past the end does not land on the first element.
// SHARED: store float 1.{{.*}}, i32 0, i32 2)
groupshared float cells[2];
void put(uint cell) { cells[cell] = 1; }
[numthreads(1, 1, 1)] void overflowing() { put(2); }
