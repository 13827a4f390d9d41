// RUN: not %hlslc -T lib_6_9 %s 2>&1 | FileCheck %s --implicit-check-not=error:

typedef vector<float, 5> Long;
struct Outer { Long inner[2]; };

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this size must be from 1 to 1024
static vector<float, 1025> tooLong;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this size must be from 1 to 4
static matrix<float, 5, 1> tooTall;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a vector of over four elements is not allowed in a constant buffer
Outer inGlobals;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a vector of over four elements is not allowed in a constant buffer
ConstantBuffer<Outer> inView;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} cannot be the element type of Buffer
Buffer<vector<half, 5> > inTexel;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: dx::HitObject is not allowed in a global variable
groupshared dx::HitObject sharedHit;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} cannot be the element type of StructuredBuffer
StructuredBuffer<dx::HitObject> hits;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'reordercoherent' applies only to unordered access views
reordercoherent Buffer<float> readOnly;
StructuredBuffer<Outer> allowed;

// CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: error: {{.*}} is not allowed in the inputs and outputs of a shader
[shader("vertex")]
float4 vertexMain(Outer input : INPUT) : SV_Position {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: invalid swizzle 'x' of 'vector<float, 5>'
  return input.inner[0].x;
}

[shader("raygeneration")]
void calls() {
  Outer parameter = allowed[0];
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} is not allowed in a struct that other shaders see
  CallShader(0, parameter);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with
  RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> forced;
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'MaybeReorderThread'
  MaybeReorderThread(1, 1);
}
