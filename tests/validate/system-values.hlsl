// RUN: not %hlslc -T vs_6_0 -E signed_id %s 2>&1 | FileCheck %s --check-prefix=SIGNED
// RUN: %hlslc -T vs_6_0 -E narrow_id %s | FileCheck %s --check-prefix=NARROW

// SIGNED: system-values.hlsl:[[@LINE+1]]:{{.*}}error: `SV_VertexID` must be unsigned
float4 signed_id(int id : SV_VertexID) : SV_Position {
    return id;
}

// NARROW: @dx.op.loadInput.i16
float4 narrow_id(min16uint id : SV_VertexID) : SV_Position {
    return id;
}
