// RUN: %hlslc -T cs_6_9 %s | FileCheck %s --implicit-check-not="fmul fast float"
// RUN: %hlslc -T cs_6_9 %s -fcgl | FileCheck %s --check-prefix=HL
// RUN: %hlslc -T cs_6_9 -E small %s | FileCheck %s --check-prefix=SHORT
// RUN: %hlslc -T cs_6_9 -E folds %s | FileCheck %s --check-prefix=FOLDS --implicit-check-not=unused
// RUN: %hlslc -T cs_6_9 -E exact %s | FileCheck %s --check-prefix=EXACT
// RUN: %hlslc -T cs_6_9 -E halves -enable-16bit-types %s | FileCheck %s --check-prefix=HALVES
// RUN: %hlslc -T lib_6_9 %s | FileCheck %s --check-prefix=LIBRARY

// An operation on a long vector is one instruction, whatever the length.

typedef vector<float, 1024> Layer;
ByteAddressBuffer weights, unused;
RWByteAddressBuffer results;
RWStructuredBuffer<float2x3> matrices;
groupshared vector<float, 64> tile[2];

// CHECK: addrspace(3) global [2 x <64 x float>]
// CHECK: @dx.op.rawBufferVectorLoad.v1024f32(i32 303,
// CHECK: phi <1024 x float>
// CHECK: fmul fast <1024 x float>
// CHECK: @dx.op.binary.v1024f32(i32 35, <1024 x float> %{{.*}}, <1024 x float> zeroinitializer)
// CHECK: insertelement <1024 x float> %{{.*}}, float 1.000000e+00, i32 %
// CHECK: @dx.op.rawBufferVectorStore.v1024f32(i32 304,
// CHECK: @dx.op.dot.v1024f32(i32 311,
// CHECK: @dx.op.vectorReduce.v1024i1(i32 310,
// CHECK: store <64 x float>
// CHECK: getelementptr [2 x <64 x float>], {{.*}}, i32 0, i32 %{{[0-9]+}}, i32 %
// CHECK: load float, float addrspace(3)*
// HL: fmul <1024 x float>
[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Layer state = weights.Load<Layer>(0);
  for (uint i = 0; i < id; i++) state = max(state * weights.Load<Layer>(i * sizeof(Layer)), 0);
  state[id] = 1;
  results.Store(0, state);
  results.Store(4096, dot(state, state));
  results.Store(4100, any(state));
  tile[id] = (vector<float, 64>)state;
  GroupMemoryBarrierWithGroupSync();
  results.Store(4104, tile[1 - id][id]);
}

// Short vectors and matrices move whole, in stored order, but 32-bit ones are computed by element.
// SHORT: [[LOADED:%[0-9]+]] = call %dx.types.ResRet.v3f32 @dx.op.rawBufferVectorLoad.v3f32(
// SHORT: extractvalue %dx.types.ResRet.v3f32 [[LOADED]], 1
// SHORT: @dx.op.rawBufferVectorStore.v6f32({{.*}} <float 1.000000e+00, float 4.000000e+00, float 2.000000e+00,
// SHORT: fmul fast float
// SHORT: @dx.op.rawBufferStore.f32(i32 140, {{.*}}, i32 1, i32 4, float %
[numthreads(1, 1, 1)]
void small() {
  uint status;
  float3 loaded = weights.Load<float3>(0, status);
  matrices[status] = float2x3(1, 2, 3, 4, 5, 6);
  matrices[1]._m10 = loaded.x * loaded.z;
}

// FOLDS: @dx.op.rawBufferVectorStore.v5i32({{.*}} <i32 3, i32 4, i32 6, i32 8, i32 10>
// FOLDS: @dx.op.rawBufferStore.i32({{.*}}, i32 55, i32 undef,
// FOLDS: @dx.op.rawBufferStore.i32({{.*}}, i32 2, i32 undef,
[numthreads(1, 1, 1)]
void folds() {
  vector<int, 5> numbers = { 1, 2, 3, 4, 5 };
  results.Store(0, max(numbers * 2, 3));
  results.Store(20, dot(numbers, numbers));
  numbers[0] = unused.Load(0);
  results.Store(24, numbers[1]);
}

// EXACT: @dx.op.unary.v8f32(i32 24, {{.*}} !dx.precise
// EXACT: fadd <8 x float>
[numthreads(1, 1, 1)]
void exact() {
  precise vector<float, 8> sum = sqrt(weights.Load<vector<float, 8> >(0)) + 1;
  results.Store(0, sum);
}

#ifdef __HLSL_ENABLE_16_BIT
// HALVES: @dx.op.isSpecialFloat.f16(i32 8,
// HALVES: @dx.op.isSpecialFloat.v6f16(i32 11,
// HALVES-NOT: extractelement
// HALVES: fmul fast <2 x half>
// HALVES-NEXT: @dx.op.unary.v2f16(i32 7,
// HALVES-NEXT: @dx.op.rawBufferVectorStore.v2f16(
[numthreads(1, 1, 1)]
void halves() {
  results.Store(0, isnan(weights.Load<half>(0)));
  results.Store(4, isnormal(weights.Load<vector<half, 6> >(4)));
  results.Store(32, saturate(weights.Load<half2>(32) * half2(2, 3)));
}
#endif

// LIBRARY: internal global <5 x float> <float 1.000000e+00, float 2.000000e+00,
static vector<float, 5> carried = { 1, 2, 3, 4, 5 };
export float carry(uint index) { carried *= 2; return carried[index]; }

// LIBRARY: define <7 x float> @"\01?pick@@
// LIBRARY-SAME: (<7 x float>{{.*}}, <7 x i32>*
// LIBRARY: store <7 x i32>
// LIBRARY: select <7 x i1>
export vector<float, 7> pick(vector<float, 7> x, out vector<bool, 7> isLarge) {
  const vector<bool, 7> test = x > 1;
  isLarge = test;
  return select(test, x, -x);
}
