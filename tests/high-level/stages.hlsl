// RUN: %hlslc -T cs_6_6 -E compute -fcgl %s | FileCheck %s --check-prefix=CS
// RUN: %hlslc -T ps_6_0 -E pixel -fcgl %s | FileCheck %s --check-prefix=PS
// RUN: %hlslc -T as_6_5 -E amplify -fcgl %s | FileCheck %s --check-prefix=AS

// CS: @compute, i32 5, i32 8, i32 4, i32 2}
[numthreads(8, 4, 2)]
void compute() {}

// PS: @pixel, i32 0, i1 true}
[earlydepthstencil]
float4 pixel() : SV_Target { return 1; }

struct Payload { float weight; };
groupshared Payload shared_payload;

// AS: addrspacecast
// AS: @amplify, i32 14, i32 32, i32 1, i32 1, i32 0}
[numthreads(32, 1, 1)]
void amplify() { DispatchMesh(1, 1, 1, shared_payload); }
