// A method's write that could reach only a copy is an error. A method that only reads is not.
// RUN: not %hlslc -T ds_6_0 -E patched %s 2>&1 | FileCheck %s --check-prefix=PATCHED
// RUN: not %hlslc -T cs_6_0 -E recast %s 2>&1 | FileCheck %s --check-prefix=RECAST
// RUN: not %hlslc -T cs_6_0 -E converted -DCONVERTED %s 2>&1 | FileCheck %s --check-prefix=CONVERTED
// RUN: %hlslc -T ds_6_0 -E reading %s | FileCheck %s --check-prefix=READING

struct Point {
  float4 position : POSITION;
  void lift() { position.y += 1; }
  float4 get() { return position; }
  void scale(inout float value) { value *= position.x; }
};
struct Twin { float4 value; };
struct Factors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
uint count;
groupshared Twin shared_;

[domain("tri")]
float4 patched(OutputPatch<Point, 3> patch, Factors factors) : SV_Position {
  // PATCHED: :[[@LINE+1]]:{{.*}} cannot write to a patch [not-writable]
  for (uint i = 0; i < count; i++) patch[i].lift();
  return patch[0].position;
}

[numthreads(1, 1, 1)]
void recast() {
  // RECAST: :[[@LINE+1]]:{{.*}} cannot write to this cast [not-writable]
  ((Point)shared_).lift();
}

#ifdef CONVERTED
[numthreads(1, 1, 1)]
void converted() {
  Point one = (Point)1;
  int whole = 2;
  // CONVERTED: :[[@LINE+1]]:{{.*}} [not-writable]
  one.scale((float)whole);
}
#endif

struct Other {
  float4 value;
  float4 get() { return value; }
};

// READING-COUNT-4: call float @dx.op.loadInput
[domain("tri")]
float4 reading(OutputPatch<Point, 3> patch, Factors factors) : SV_Position {
  return patch[0].get() + ((Other)patch[1]).get();
}
