// Functions that stay calls inside each library, with aggregates, resources and statics, and a method that both have.
#include "parts.hlsli"
RWStructuredBuffer<float4> results : register(u0);
StructuredBuffer<float4> inputs : register(t0);
cbuffer Settings : register(b0) { float scale; }

struct Body {
    float3 position;
    float2x2 turn;
    [noinline] Body moved(float3 step) {
        position += step;
        Body copy = { position, transpose(turn) };
        return copy;
    }
};

Body simulate(Body body, uint i, out float2 shadow);

#if IN_PART(1)
static float energy = scale + 1;

[noinline] float3 fetch(StructuredBuffer<float4> source, uint i) { return source[i].xyz * energy; }
[noinline] float2 project(float2x2 turn, float3 position, inout float weights[2]) {
    energy += weights[1];
    weights[0] = turn[0][1];
    return mul(turn, position.xy);
}

[noinline] export Body simulate(Body body, uint i, out float2 shadow) {
    float weights[2] = { 1, i };
    shadow = project(body.turn, body.position, weights);
    return body.moved(fetch(inputs, i) + weights[i % 2]);
}
#endif

#if IN_PART(2)
[shader("compute")] [numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    Body body = { inputs[i].xyz, inputs[i + 1] };
    float2 shadow;
    Body first = body.moved(i);
    Body second = simulate(first, i, shadow);
    second = simulate(second, i + 1, shadow);
    results[2 * i] = float4(second.position + body.position, shadow.x);
    results[2 * i + 1] = float4(second.turn[0], first.turn[1]) + shadow.y;
}
#endif
