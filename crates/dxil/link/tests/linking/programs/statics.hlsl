// Statics are their library's own, and each initialiser runs once, before the shader.
#include "parts.hlsli"
RWStructuredBuffer<float> results : register(u0);
RWStructuredBuffer<uint> tickets : register(u1);
cbuffer Settings : register(b0) { float scale; uint steps; }

float next(uint i);
float from_the_shader(float x);

#if IN_PART(1)
struct State { float2 sum; float2x2 turn; };
static uint ticket = tickets.IncrementCounter();
static float seed = scale * 2;
static State state = { 1, 2, 0, 1, -1, 0 };
static float3 history[2] = { 1, 2, 3, 4, 5, 6 };
static const float weights[3] = { 0.5, 0.25, 2 };

export float next(uint i) {
    seed += weights[i % 3];
    history[i % 2][i % 3] += seed;
    state.sum = mul(state.turn, state.sum) + history[1].xy;
    return from_the_shader(state.sum.x) + ticket;
}
#endif

#if IN_PART(2)
static float calls = scale + 1;
static float only_here = scale - 1;

export float from_the_shader(float x) { return x + calls++ + only_here--; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    for (uint i = 0; i < steps % 4 + 2; i++)
        results[i] = next(i);
    results[9] = next(1) + calls;
}
#endif
