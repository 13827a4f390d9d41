// What looks doubtful, but is valid DXIL.
// RUN: %hlslc -T ps_6_7 -E Queue %s | FileCheck %s --check-prefix=QUEUE
// RUN: %hlslc -T hs_6_0 -E Hull %s | FileCheck %s --check-prefix=HULL
// RUN: %hlslc -T ds_6_0 -E Strand %s | FileCheck %s --check-prefix=STRAND

RWStructuredBuffer<uint> queue;
Texture2D<uint8_t4_packed> bytes;

// QUEUE: bytes texture u32
// QUEUE-DAG: @dx.op.bufferUpdateCounter({{.*}}, i8 1)
// QUEUE-DAG: @dx.op.bufferUpdateCounter({{.*}}, i8 -1)
// QUEUE-DAG: @dx.op.textureLoad.i32({{.*}}, i32 9, i32 0, i32 undef)
uint Queue() : SV_Target { return queue.IncrementCounter() + queue.DecrementCounter() + bytes.Load(0, int2(9, 0)); }

void Factors(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 4; }

// HULL: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("Factors")]
void Hull(out float4 position : SV_Position) { position.y = 1; }

// STRAND: @dx.op.domainLocation.f32(i32 105, i8 2)
[domain("isoline")] float4 Strand(float3 where : SV_DomainLocation) : SV_Position { return where.z; }
