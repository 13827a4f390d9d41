// RUN: %hlslc -T ps_6_0 %s -Fo %t.plain && %hlslc -T ps_6_0 -DEXTRA %s -Fo %t.extra && cmp %t.plain %t.extra
// RUN: %hlslc -T ps_6_0 -fcgl %s > %t.plain && %hlslc -T ps_6_0 -fcgl -DEXTRA %s > %t.extra && cmp %t.plain %t.extra

// What nothing calls has no part in the code. Only its structs are annotated under -fcgl, as in DXC.
struct Exact { precise float value; };
Exact boxed(float x) { Exact box = { x }; return box; }
#ifdef EXTRA
precise float exact(precise float x) { precise float y = x * 2; return y; }
uint vote(uint x) { while (true) if (WaveActiveSum(x) > 3) break; return x; }
[noinline] float apart(float x) { return x; }
#endif

[noinline] float shade(float x) { return x * x; }

float3 main(float3 colour : COLOR, float gain : GAIN, uint count : COUNT) : SV_Target {
  for (uint turn = 0; turn < count; turn++) {
    if (colour.x > 4) break;
    colour = colour * gain * 2 + 0;
  }
  return colour * shade(gain);
}
