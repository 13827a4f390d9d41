// RUN: %hlslc -T lib_6_5 %s | FileCheck %s
// RUN: %hlslc -T ps_6_5 -E main %s | FileCheck %s --check-prefix=PIXEL
// RUN: not %hlslc -T lib_6_5 -DBAD_SIGNATURE %s 2>&1 | FileCheck %s --check-prefix=SIGNATURE
// RUN: not %hlslc -T lib_6_5 -DTOO_FEW %s 2>&1 | FileCheck %s --check-prefix=FEW

// CHECK: GlobalRootSignature shared_roots = { <48 bytes>
GlobalRootSignature shared_roots = { "CBV(b0)" };
// CHECK: LocalRootSignature own_roots = { <48 bytes>
LocalRootSignature own_roots = { "SRV(t1)" };
// CHECK: association = { "own_roots", { "first", "second" }
SubobjectToExportsAssociation association = { "own_roots", "first;;second;" };
// CHECK: MaxPayloadSizeInBytes = 32, MaxAttributeSizeInBytes = 8
RaytracingShaderConfig sizes = { 8 * 4, sizeof(float2) };
// CHECK: MaxTraceRecursionDepth = 3, Flags = RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES
RaytracingPipelineConfig1 pipeline = { 3, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };
// CHECK: StateObjectConfig config = { STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS };
StateObjectConfig config = { STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS };
// CHECK: HitGroupType = Triangle, Anyhit = "", Closesthit = "shade", Intersection = ""
TriangleHitGroup triangles = { "", "shade" };
// CHECK: HitGroupType = ProceduralPrimitive, Anyhit = "filter", Closesthit = "shade", Intersection = "sphere"
ProceduralPrimitiveHitGroup spheres = { "filter", "shade", "sphere" };

#ifdef BAD_SIGNATURE
// SIGNATURE: :[[@LINE+1]]:{{[0-9]+}}: error: root signature error
GlobalRootSignature broken = { "RootFlags(LOCAL_ROOT_SIGNATURE)" };
#endif

#ifdef TOO_FEW
// FEW: :[[@LINE+1]]:{{[0-9]+}}: error: this subobject needs an initialiser list of length 2
RaytracingShaderConfig short_sizes = { 16 };
#endif

// Other targets ignore subobjects.
// PIXEL-NOT: Subobjects
// PIXEL: define void @main()
float main() : SV_Target { return 1; }
