// RUN: not %hlslc -T as_6_5 -E sometimes %s 2>&1 | FileCheck %s --check-prefix=SOMETIMES
// RUN: not %hlslc -T ms_6_5 -E uncounted %s 2>&1 | FileCheck %s --check-prefix=UNCOUNTED

struct Payload { uint seed; };
struct Vertex { float4 position : SV_Position; };

[numthreads(1, 1, 1)]
void sometimes(uint group : SV_GroupID) {
    Payload payload = { group };
    if (group > 3)
        // SOMETIMES: mesh-calls.hlsl:[[@LINE+1]]:{{.*}}error: `DispatchMesh` must be called on every path
        DispatchMesh(1, 1, 1, payload);
}

// UNCOUNTED: error: `SetMeshOutputCounts` must be called before any output
[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void uncounted(uint group : SV_GroupID, out vertices Vertex points[3], out indices uint3 triangles[1]) {
    if (group > 3)
        SetMeshOutputCounts(3, 1);
    points[0].position = 1;
    triangles[0] = 0;
}
