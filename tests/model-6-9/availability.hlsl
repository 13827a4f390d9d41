// RUN: %hlslc -T cs_6_5 %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %hlslc -T cs_6_8 -E reorders %s 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: not %hlslc -T cs_6_9 -E reorders %s 2>&1 | FileCheck %s --check-prefix=STAGE
// RUN: not %hlslc -T cs_6_8 -E queries %s 2>&1 | FileCheck %s --check-prefix=QUERY
// RUN: not %hlslc -T cs_6_9 -E previews %s 2>&1 | FileCheck %s --check-prefix=PREVIEW
// RUN: not %hlslc -T cs_6_8 -DLONG %s 2>&1 | FileCheck %s --check-prefix=LONG
// RUN: not %hlslc -T cs_6_10 %s 2>&1 | FileCheck %s --check-prefix=TARGET

// A shared header may hold code for other stages and later models. Only an entry point that reaches it is refused.

RWBuffer<uint> results;

void reorder() {
  // OLD: :[[@LINE+2]]:{{[0-9]+}}: error: dx::HitObject needs shader model 6.9
  // STAGE: :[[@LINE+1]]:{{[0-9]+}}: error: dx::HitObject is not available in compute shaders
  dx::HitObject hit;
  // OLD: :[[@LINE+2]]:{{[0-9]+}}: error: dx::MaybeReorderThread needs shader model 6.9
  // STAGE: :[[@LINE+1]]:{{[0-9]+}}: error: dx::MaybeReorderThread is not available in compute shaders
  dx::MaybeReorderThread(hit);
}

[numthreads(1, 1, 1)]
void reorders() { reorder(); }

[numthreads(1, 1, 1)]
void queries() {
  // QUERY-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: a RayQuery with query flags needs shader model 6.9
  // QUERY-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS' has no meaning before
  RayQuery<RAY_FLAG_NONE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
}

[numthreads(1, 1, 1)]
void previews() {
  // PREVIEW: :[[@LINE+1]]:{{[0-9]+}}: error: 'GetGroupWaveIndex' is a preview of shader model 6.10, which is not supported
  results[0] = GetGroupWaveIndex();
}

#ifdef LONG
// LONG: :[[@LINE+1]]:{{[0-9]+}}: error: this size must be from 1 to 4
static vector<float, 5> tooLong;
#endif

// TARGET: shader model 6.10 is not supported

// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 3,
[numthreads(1, 1, 1)]
void main() {
  const uint dx = 3;
  results[0] = dx;
}
