// `precise`, coherence and the non-uniform mark reach a value by whatever way it travels.
// RUN: %hlslc -T cs_6_6 -E copied %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E passed %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E chosen %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E counted %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E stored %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E indexed %s | FileCheck %s --check-prefix=PRECISE
// RUN: %hlslc -T cs_6_6 -E called %s | FileCheck %s --check-prefix=PRECISE
// PRECISE-NOT: fast
// PRECISE: fmul float
// PRECISE-NOT: fast

// RUN: %hlslc -T cs_6_6 -E listed %s | FileCheck %s --check-prefix=COHERENT
// RUN: %hlslc -T cs_6_6 -E fetched %s | FileCheck %s --check-prefix=COHERENT
// RUN: %hlslc -T cs_6_6 -E merged %s | FileCheck %s --check-prefix=COHERENT
// RUN: %hlslc -T cs_6_6 -E mixed %s | FileCheck %s --check-prefix=COHERENT
// COHERENT: [[HANDLE:%[0-9]+]] = {{.*}}annotateHandle{{.*}}globallycoherent
// COHERENT-NEXT: bufferStore.f32(i32 69, %dx.types.Handle [[HANDLE]]

// RUN: %hlslc -T cs_6_0 -E picked %s | FileCheck %s --check-prefix=MARKED
// RUN: %hlslc -T cs_6_0 -E carried %s | FileCheck %s --check-prefix=MARKED
// RUN: %hlslc -T cs_6_0 -E clamped %s | FileCheck %s --check-prefix=MARKED
// RUN: %hlslc -T cs_6_0 -E remembered %s | FileCheck %s --check-prefix=MARKED
// RUN: %hlslc -T cs_6_0 -E broadcast %s | FileCheck %s --check-prefix=UNMARKED
// MARKED: createHandle(i32 57, i8 0, i32 0, i32 %{{[0-9]+}}, i1 true)
// UNMARKED: createHandle(i32 57, i8 0, i32 0, i32 %{{[0-9]+}}, i1 false)

RWBuffer<float> results;
Buffer<float> layers[8];
float a, b, c;
uint n;

#define ENTRY(name) [numthreads(4, 1, 1)] void name(uint lane : SV_GroupIndex)

struct Span { float from, to; };
Span span() { const Span made = { a * b + c, 0 }; return made; }
float start(precise Span of) { return of.from; }
[noinline] float product(float x, float y) { return x * y + x; }

ENTRY(copied) { const precise Span mine = span(); results[0] = mine.from; }
ENTRY(passed) { Span mine; mine.from = a * b + c; mine.to = 0; results[0] = start(mine); }
ENTRY(chosen) { precise float sign = 1; [branch] if (a * b > c) sign = -1; results[0] = sign; }
ENTRY(counted) { precise uint steps = 0; for (float x = a; x < c; x = x * b) steps++; results[0] = steps; }
ENTRY(stored) {
  float table[4] = { 1, 2, 3, 4 };
  if (a * b > c) table[lane] = 0;
  precise float found = table[n];
  results[0] = found;
}
ENTRY(indexed) { precise float4 flags = 0; flags[a * b + c] = 1; results[0] = flags.y; }
ENTRY(called) { precise float found = product(a, b); results[0] = found; }

struct Target { globallycoherent RWBuffer<float> buffer; };
globallycoherent RWBuffer<float> fetch() { return ResourceDescriptorHeap[3]; }
void publish(globallycoherent RWBuffer<float> buffer) { buffer[0] = 1; }

ENTRY(listed) { RWBuffer<float> plain = ResourceDescriptorHeap[2]; Target all[1] = { plain }; all[0].buffer[0] = 1; }
ENTRY(fetched) { fetch()[0] = 1; }
ENTRY(merged) {
  RWBuffer<float> plain = ResourceDescriptorHeap[2];
  [branch] if (lane) plain = ResourceDescriptorHeap[5];
  publish(plain);
}
ENTRY(mixed) {
  RWBuffer<float> either = ResourceDescriptorHeap[2];
  if (lane) either = fetch();
  either[0] = 1;
}

ENTRY(picked) { Buffer<float> two[2] = { layers[5], layers[2] }; results[0] = two[NonUniformResourceIndex(lane)][0]; }
ENTRY(carried) {
  uint layer = 0;
  for (uint i = 0; i < n; i++) { results[i] = layers[layer][0]; layer = NonUniformResourceIndex(lane + i); }
}
ENTRY(clamped) { results[0] = layers[min(NonUniformResourceIndex(lane), 7u)][0]; }
ENTRY(remembered) {
  uint order[3] = { NonUniformResourceIndex(lane), n, 0 };
  results[0] = layers[order[n]][0];
}
ENTRY(broadcast) { results[0] = layers[WaveReadLaneFirst(NonUniformResourceIndex(lane))][0]; }
