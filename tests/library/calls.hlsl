// RUN: %hlslc -T lib_6_3 %s | FileCheck %s

struct Pair { float2x3 transform; bool2 flags; };
Pair Elsewhere(float3 value, inout int count, Pair pairs[2]);

// CHECK-LABEL: define <2 x float> @"\01?Swap@@YA?AV?$vector@M$01@@V1@@Z"(<2 x float>
// CHECK: ret <2 x float>
export float2 Swap(float2 value) { return value.yx; }

// A value is in row-major order, whatever its memory's.
// CHECK-LABEL: define float @"\01?OfValue
// CHECK: extractelement <6 x float> {{.*}}, i32 1
export float OfValue(float2x3 value) { return value[0][1]; }

// CHECK-LABEL: define float @"\01?OfMemory
// CHECK: getelementptr inbounds <6 x float>, {{.*}} i32 0, i32 2
export float OfMemory(Pair pair) { return pair.transform[0][1]; }

// The caller's struct stays as it is.
// CHECK-LABEL: define i1 @"\01?Scratch
// CHECK-NOT: store
// CHECK: ret i1
export bool Scratch(Pair pair) { pair.flags.x = true; return pair.flags.y; }

// CHECK-LABEL: define i32 @"\01?Calls
// CHECK: store i32 5, i32* [[COUNT:%[0-9]+]]
// CHECK: call void @"\01?Elsewhere{{.*}}"(%struct.Pair* {{.*}}, <3 x float> {{.*}}, i32* nonnull [[COUNT]],
// CHECK: [[AFTER:%[0-9]+]] = load i32, i32* [[COUNT]]
// CHECK: ret i32 [[AFTER]]
export int Calls(float3 value, Pair pairs[2]) {
  int count = 5;
  Elsewhere(value, count, pairs);
  return count;
}

// A small constant argument is no DXIL opcode: the call stays.
float Unused(int number, float value);
// CHECK-LABEL: define void @"\01?Keeps
// CHECK: call float @"\01?Unused{{.*}}"(i32 6, float -1.0
export void Keeps() { Unused(6, -1); }
