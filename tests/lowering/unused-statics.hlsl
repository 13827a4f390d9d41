// The initialiser of a static that nothing uses leaves no trace, unless it changes something.
// RUN: %hlslc -T cs_6_6 %s -Fo %t.plain
// RUN: %hlslc -T cs_6_6 %s -D UNUSED -Fo %t.unused
// RUN: cmp %t.plain %t.unused
// RUN: %hlslc -T cs_6_6 %s -D EFFECT | FileCheck %s
// CHECK: @dx.op.waveActiveOp
// CHECK: @dx.op.bufferUpdateCounter
RWStructuredBuffer<float> results;

#ifdef UNUSED
struct Exact { precise float value; };
float square(float x) { precise float product = x * x; return product; }
static uint lanes = WaveActiveSum(1u);
static float area = square(WaveReadLaneFirst(results[0]));
static const Exact exact = { 1 };
#endif
#ifdef EFFECT
uint count(uint lanes) { return lanes > 1 ? results.IncrementCounter() : 0; }
static uint lanes = WaveActiveSum(1u);
static uint slot = count(lanes);
#endif

[numthreads(1, 1, 1)]
void main() { results[0] = results[1] / 3 * 0 + results[2] * 2 * 3; }
