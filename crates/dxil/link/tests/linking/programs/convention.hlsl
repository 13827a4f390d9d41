// Every kind of parameter and result, indexed at run time on both sides of the call.
#include "parts.hlsli"
struct Item { float3 position; float2x3 frame; row_major int2x2 grid; int keys[3]; bool flag; };
struct Shelf { Item items[2]; uint2 size; };
RWByteAddressBuffer results : register(u0);
StructuredBuffer<float4> inputs : register(t0);

float3 apply(float2x3 m, row_major float3x2 n, float3 v, bool2 flags, out float2x2 corner, inout bool2x2 mask);
Item change(Item item, uint i, inout float4 rows[3], inout float3 v);
float2x2 spread(bool flag, float x);
void stock(inout Shelf shelf, uint i, out float3 table[2]);

#if IN_PART(1)
export float3 apply(float2x3 m, row_major float3x2 n, float3 v, bool2 flags, out float2x2 corner, inout bool2x2 mask) {
    corner = (float2x2)m + (float2x2)n;
    mask = !transpose(mask);
    if (flags.x)
        return mul(n, mul(m, v));
    return flags.y ? v.zyx : m[1];
}

export Item change(Item item, uint i, inout float4 rows[3], inout float3 v) {
    item.keys[i % 3] += 7;
    item.frame[i % 2][1] = rows[i % 3].y;
    item.grid[1][i % 2] = i;
    item.flag = !item.flag;
    v[i % 3] = 3;
    rows[(i + 1) % 3] = item.position.xyzx;
    return item;
}

export float2x2 spread(bool flag, float x) { return float2x2(x, 2 * x, flag, -x); }

export void stock(inout Shelf shelf, uint i, out float3 table[2]) {
    for (uint row = 0; row < 2; row++)
        for (uint column = 0; column < 3; column++)
            table[row][column] = shelf.items[(row + i) % 2].frame[row][column];
    shelf.items[i % 2].position[i % 3] += shelf.size.y;
    shelf.size = shelf.size.yx;
}
#endif

#if IN_PART(2)
[shader("compute")] [numthreads(6, 1, 1)]
void main(uint i : SV_GroupIndex) {
    float4 rows[3] = { inputs[i], inputs[i + 1], inputs[i + 2] };
    Item item = { rows[0].xyz, rows[1], rows[2].xy, 1, 2, 3, 4, i, 5, 6, i > 2 };
    float3 v = rows[2].yzw;
    Shelf shelf = { item, change(item, i, rows, v), i, 9 };
    float3 table[2];
    stock(shelf, i, table);
    item = shelf.items[(i / 2) % 2];

    float2x2 corner;
    bool2x2 mask = { i & 1, i & 2, false, true };
    float3 applied = apply(item.frame, float3x2(rows[1], v.xy), v, bool2(item.flag, i & 1), corner, mask);
    float2x2 product = mul(corner, spread(item.flag, rows[i % 3].x));
    // In a lib_6_x, DXC takes the first element of this vector through an i128.
    uint4 lanes = asuint(inputs[i]);
    lanes[i % 4] = 2;
    uint at = i * 96;
    results.Store(at + 80, lanes[(i + 1) % 4]);
    lanes = asuint(inputs[7]);
    results.Store(at + 84, lanes[0] + lanes[2] + lanes[i % 4]);
    results.Store3(at, asuint(applied));
    results.Store4(at + 16, asuint(float4(product[0], product[1])));
    results.Store4(at + 32, uint4(mask[0], mask[1]));
    results.Store4(at + 48, int4(item.grid[1], item.keys[i % 3], shelf.size.x));
    results.Store4(at + 64, asuint(float4(item.position, table[i % 2][i % 3])));
}
#endif
