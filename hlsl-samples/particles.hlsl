// A particle system: a compute pass moves the living particles, and a geometry shader makes each a billboard.
// RUN: %hlslc -T cs_6_6 -E simulate %s | FileCheck %s --check-prefix=SIMULATE
// RUN: %hlslc -T gs_6_6 -E expand %s | FileCheck %s --check-prefix=EXPAND
// SIMULATE-COUNT-2: call i32 @dx.op.bufferUpdateCounter
// EXPAND-COUNT-4: call void @dx.op.emitStream

#include "include/frame.hlsli"

struct Particle
{
    float3 position : POSITION;
    float life : LIFE;
    float3 velocity : VELOCITY;
    float size : SIZE;
};

cbuffer Emitter : register(b1)
{
    float3 gravity;
    uint particleCount;
    float4 groundPlane;
    float drag;
    float bounciness;
};

ConsumeStructuredBuffer<Particle> previous : register(u0);
AppendStructuredBuffer<Particle> next : register(u1);

[numthreads(64, 1, 1)]
void simulate(uint index : SV_DispatchThreadID)
{
    if (index >= particleCount)
        return;

    Particle particle = previous.Consume();
    particle.life -= deltaTime;
    particle.velocity = (particle.velocity + gravity * deltaTime) * exp(-drag * deltaTime);
    particle.position += particle.velocity * deltaTime;

    float height = dot(groundPlane, float4(particle.position, 1));
    if (height < 0)
    {
        particle.position -= groundPlane.xyz * height;
        particle.velocity = reflect(particle.velocity, groundPlane.xyz) * bounciness;
    }
    if (particle.life > 0)
        next.Append(particle);
}

struct Corner
{
    float4 clipPosition : SV_Position;
    float2 uv : TEXCOORD;
    nointerpolation float opacity : OPACITY;
};

[maxvertexcount(4)]
void expand(point Particle particles[1], inout TriangleStream<Corner> strip)
{
    Particle particle = particles[0];
    [unroll] for (uint index = 0; index < 4; index++)
    {
        Corner corner;
        corner.uv = float2(index & 1, index >> 1);
        float2 offset = (corner.uv - 0.5) * particle.size;
        float3 position = particle.position + view[0].xyz * offset.x - view[1].xyz * offset.y;
        corner.clipPosition = mul(viewProjection, float4(position, 1));
        corner.opacity = saturate(particle.life);
        strip.Append(corner);
    }
}
