// RUN: %hlslc -T ps_6_0 %s -Fo %t.plain && %hlslc -T ps_6_0 -DEXTRA %s -Fo %t.extra && cmp %t.plain %t.extra
// RUN: %hlslc -T ps_6_0 -fcgl %s > %t.plain && %hlslc -T ps_6_0 -fcgl -DEXTRA %s > %t.extra && cmp %t.plain %t.extra
// RUN: %hlslc -T ps_6_0 -Gec -HV 2016 %s -Fo %t.plain && %hlslc -T ps_6_0 -Gec -HV 2016 -DEXTRA %s -Fo %t.extra && cmp %t.plain %t.extra
// RUN: %hlslc -T lib_6_3 -Gec -HV 2016 %s -Fo %t.plain && %hlslc -T lib_6_3 -Gec -HV 2016 -DEXTRA %s -Fo %t.extra && cmp %t.plain %t.extra

// What nothing calls has no part in the output.
struct Exact { precise float value; };
Buffer<float> near, far;
float scale;
#ifdef EXTRA
Exact boxed(float x) { Exact box = { x }; return box; }
float nameless(float x) { struct { float value; } box = { x }; return box.value; }
void swap() { near = far; }
#if __HLSL_VERSION == 2016
void reset() { scale = 1; }
#endif
precise float exact(precise float x) { precise float y = x * 2; return y; }
uint vote(uint x) { while (true) if (WaveActiveSum(x) > 3) break; return x; }
[noinline] float apart(float x) { return x; }
#endif

cbuffer Frame { struct { float bias; } frame; };

[noinline] float shade(float x) { return x * x; }

[shader("pixel")]
float3 main(float3 colour : COLOR, float gain : GAIN, uint count : COUNT) : SV_Target {
  for (uint turn = 0; turn < count; turn++) {
    if (colour.x > 4) break;
    colour = colour * gain * 2 + 0;
  }
  return colour * shade(gain) + near[0] * scale + frame.bias;
}
