struct Light { float3 direction; float2x2 spread; uint kind : 3; uint shadow : 5; };
struct Particle { float3 position; double mass; row_major float2x3 basis; bool alive; };

cbuffer Material : register(b2, space1) {
    float roughness;
    float3 tint;
    float2 weights[3];
    float type;
    float3x3 rotation;
    Light lights[2];
    int unused;
};
tbuffer Table { float4 entries[2]; float last; };
StructuredBuffer<Particle> particles;
RWStructuredBuffer<float3> results[2];
Texture2DMS<unorm float2, 4> depths[] : register(t0, space3);
Texture2D<float> shadows;
SamplerComparisonState comparison;

[earlydepthstencil]
float4 main(float4 position : SV_Position, centroid float2 uv[2] : UV3, uint index : INDEX) : SV_Target1 {
    results[1][index] = mul(rotation, tint) * particles[index].position;
    float sum = roughness + weights[index].x + type + lights[1].kind + entries[1].x + depths[index].Load(0, 1).x;
    return sum + shadows.SampleCmp(comparison, uv[1], 0.5);
}
