// A progressive path tracer: triangles with alpha testing, analytic spheres, and a sun that is sampled at each bounce.
// RUN: %hlslc -T lib_6_7 -WX %s | FileCheck %s
// CHECK: HitGroup Meshes
// CHECK: call void @dx.op.traceRay.struct.Hit
// CHECK: call void @dx.op.traceRay.struct.Shadow
// CHECK: call void @dx.op.ignoreHit
// CHECK: call i1 @dx.op.reportHit

#include "include/lighting.hlsli"

GlobalRootSignature Bindings = {
    "CBV(b0), CBV(b1), SRV(t0), SRV(t1), SRV(t2),"
    "DescriptorTable(UAV(u0), SRV(t0, space = 1, numDescriptors = unbounded, offset = 1),"
    "                SRV(t0, space = 2, numDescriptors = unbounded, offset = 1)),"
    "StaticSampler(s0)"
};
TriangleHitGroup Meshes = { "cutOut", "hitMesh" };
ProceduralPrimitiveHitGroup Spheres = { "", "hitSphere", "intersectSphere" };
RaytracingShaderConfig Sizes = { 48, 12 };
RaytracingPipelineConfig Depth = { 1 };

struct Instance
{
    float3 albedo;
    float metalness;
    float3 emission;
    float roughness;
    // Positions in the descriptor table.
    uint corners;
    uint colorMap;
};

struct Corner
{
    float3 normal;
    float2 uv;
};

cbuffer Tracing : register(b1)
{
    float4x4 inverseView;
    float3 toSun;
    uint frameIndex;
    float3 sunIrradiance;
    uint maxBounces;
};

RaytracingAccelerationStructure world : register(t0);
StructuredBuffer<Instance> instances : register(t1);
// The centre and radius of each procedural primitive.
StructuredBuffer<float4> spheres : register(t2);
// Three corners for each triangle.
StructuredBuffer<Corner> meshes[] : register(t0, space1);
Texture2D<float4> colorMaps[] : register(t0, space2);
SamplerState bilinear : register(s0);
RWTexture2D<float4> accumulated : register(u0);

static const float FAR = 1e5;
static const float SURFACE_OFFSET = 1e-3;
static const uint SKY_MISS = 0, SHADOW_MISS = 1;

struct [raypayload] Hit
{
    // Negative for a miss.
    float distance : write(closesthit, miss) : read(caller);
    float3 emission : write(closesthit, miss) : read(caller);
    float3 normal : write(closesthit) : read(caller);
    float3 albedo : write(closesthit) : read(caller);
    float metalness : write(closesthit) : read(caller);
    float roughness : write(closesthit) : read(caller);
};

struct [raypayload] Shadow
{
    bool isLit : write(caller, miss) : read(caller);
};

struct SphereAttributes
{
    float3 normal;
};

// A permuted congruential generator.
struct Random
{
    uint state;

    float next()
    {
        state = state * 747796405u + 2891336453u;
        uint word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
        return (((word >> 22) ^ word) >> 8) / float(1 << 24);
    }
};

// The direction at an angle with this cosine from `axis`, turned at random around it.
float3 around(float3 axis, float cosine, inout Random random)
{
    float3 tangent = normalize(cross(axis, abs(axis.x) < 0.5 ? float3(1, 0, 0) : float3(0, 1, 0)));
    float2 turn;
    sincos(2 * PI * random.next(), turn.y, turn.x);
    return mul(float3(turn * sqrt(saturate(1 - cosine * cosine)), cosine), float3x3(tangent, cross(axis, tangent), axis));
}

// Chooses where a path goes on, from the specular or the diffuse lobe, and gives the weight of that choice.
float3 scatter(Surface surface, float3 toEye, inout Random random, out float3 direction)
{
    float specularShare = lerp(0.25, 1, surface.metalness);
    if (random.next() < specularShare)
    {
        float draw = random.next();
        float cosine = sqrt((1 - draw) / (1 + (pow(surface.roughness, 4) - 1) * draw));
        direction = reflect(-toEye, around(surface.normal, cosine, random));
    }
    else
    {
        direction = around(surface.normal, sqrt(random.next()), random);
    }

    float3 halfway = normalize(toEye + direction);
    float normalDotHalf = saturate(dot(surface.normal, halfway));
    float specularDensity = distribution(normalDotHalf, surface.roughness) * normalDotHalf / (4 * dot(halfway, toEye));
    float density = lerp(saturate(dot(surface.normal, direction)) / PI, specularDensity, specularShare);
    return density > 0 ? shade(surface, toEye, direction, 1) / density : 0;
}

RayDesc cameraRay(uint2 pixel, inout Random random)
{
    float2 jitter;
    jitter.x = random.next();
    jitter.y = random.next();
    float3 target = viewPosition((pixel + jitter) / DispatchRaysDimensions().xy, 0.5);
    RayDesc ray = { cameraPosition, 0, normalize(mul((float3x3)inverseView, target)), FAR };
    return ray;
}

bool seesSun(float3 position)
{
    RayDesc ray = { position, 0, toSun, FAR };
    Shadow shadow;
    shadow.isLit = false;
    const uint flags = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
    // Opaque, because the any-hit shader takes a `Hit`.
    TraceRay(world, flags | RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 0, SHADOW_MISS, ray, shadow);
    return shadow.isLit;
}

[shader("raygeneration")]
void trace()
{
    uint2 pixel = DispatchRaysIndex().xy;
    Random random = { (frameIndex * DispatchRaysDimensions().y + pixel.y) * DispatchRaysDimensions().x + pixel.x };
    RayDesc ray = cameraRay(pixel, random);
    float3 radiance = 0, throughput = 1;

    for (uint bounce = 0; bounce <= maxBounces; bounce++)
    {
        Hit hit;
        TraceRay(world, RAY_FLAG_NONE, 0xFF, 0, 0, SKY_MISS, ray, hit);
        radiance += throughput * hit.emission;
        if (hit.distance < 0)
            break;

        float3 toEye = -ray.Direction;
        float3 normal = faceforward(hit.normal, ray.Direction, hit.normal);
        float3 position = ray.Origin + ray.Direction * hit.distance + normal * SURFACE_OFFSET;
        Surface surface = { position, normal, hit.albedo, hit.metalness, max(hit.roughness, 0.05) };
        if (dot(normal, toSun) > 0 && seesSun(position))
            radiance += throughput * shade(surface, toEye, toSun, sunIrradiance);

        ray.Origin = position;
        throughput *= scatter(surface, toEye, random, ray.Direction);

        // Russian roulette: a dim path ends early, and the survivors make up for it.
        float survival = saturate(luminance(throughput) * 4);
        if (random.next() >= survival)
            break;
        throughput /= survival;
    }

    float3 earlier = frameIndex == 0 ? 0 : accumulated[pixel].rgb;
    accumulated[pixel] = float4(lerp(earlier, radiance, 1.0 / (frameIndex + 1)), 1);
}

Corner interpolate(Instance instance, float2 barycentrics)
{
    StructuredBuffer<Corner> corners = meshes[NonUniformResourceIndex(instance.corners)];
    float3 weights = float3(1 - barycentrics.x - barycentrics.y, barycentrics);
    Corner blended = (Corner)0;
    [unroll] for (uint index = 0; index < 3; index++)
    {
        Corner corner = corners[PrimitiveIndex() * 3 + index];
        blended.normal += corner.normal * weights[index];
        blended.uv += corner.uv * weights[index];
    }
    return blended;
}

float4 color(Instance instance, float2 uv)
{
    return colorMaps[NonUniformResourceIndex(instance.colorMap)].SampleLevel(bilinear, uv, 0);
}

void describe(inout Hit hit, Instance instance, float3 objectNormal, float3 tint)
{
    hit.distance = RayTCurrent();
    hit.emission = instance.emission;
    hit.normal = normalize(mul(objectNormal, (float3x3)WorldToObject3x4()));
    hit.albedo = instance.albedo * tint;
    hit.metalness = instance.metalness;
    hit.roughness = instance.roughness;
}

[shader("anyhit")]
void cutOut(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes)
{
    Instance instance = instances[InstanceID()];
    if (color(instance, interpolate(instance, attributes.barycentrics).uv).a < 0.5)
        IgnoreHit();
}

[shader("closesthit")]
void hitMesh(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes)
{
    Instance instance = instances[InstanceID()];
    Corner corner = interpolate(instance, attributes.barycentrics);
    describe(hit, instance, corner.normal, color(instance, corner.uv).rgb);
}

[shader("intersection")]
void intersectSphere()
{
    float4 sphere = spheres[PrimitiveIndex()];
    float3 origin = ObjectRayOrigin() - sphere.xyz, direction = ObjectRayDirection();
    float lengthSquared = dot(direction, direction), middle = -dot(origin, direction) / lengthSquared;
    float3 nearest = origin + direction * middle;
    float halfChordSquared = (sphere.w * sphere.w - dot(nearest, nearest)) / lengthSquared;
    if (halfChordSquared < 0)
        return;

    float entry = middle - sqrt(halfChordSquared);
    float distance = entry >= RayTMin() ? entry : middle + sqrt(halfChordSquared);
    SphereAttributes attributes = { (origin + direction * distance) / sphere.w };
    ReportHit(distance, 0, attributes);
}

[shader("closesthit")]
void hitSphere(inout Hit hit, SphereAttributes attributes)
{
    describe(hit, instances[InstanceID()], attributes.normal, 1);
}

[shader("miss")]
void sky(inout Hit hit)
{
    hit.distance = -1;
    hit.emission = lerp(float3(0.9, 0.9, 1), float3(0.3, 0.5, 1), saturate(WorldRayDirection().y));
}

[shader("miss")]
void unshadowed(inout Shadow shadow)
{
    shadow.isLit = true;
}
