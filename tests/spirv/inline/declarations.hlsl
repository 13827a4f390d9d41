[[vk::ext_builtin_input(24)]] static const uint3 group_count;
[[vk::ext_builtin_input(28)]] static const uint3 thread;
[[vk::constant_id(3)]] const uint width = 4;
static const uint twice = width * 2;

struct Counts { [[vk::ext_decorate(21)]] uint value; };
[[vk::ext_decorate(19), vk::ext_decorate_string(5636, "mine")]] RWStructuredBuffer<Counts> counts;
[[vk::ext_capability(10)]] double never_named;

[[vk::ext_capability(4465), vk::ext_extension("SPV_KHR_float_controls")]]
void flush() { vk::ext_execution_mode(4460, 32); }

[numthreads(1, 1, 1)]
void compute(uint3 id : SV_DispatchThreadID)
{
    flush();
    vk::ext_execution_mode_id(38, twice, 1, 1);
    counts[id.x].value = group_count.y + thread.z;
}

[[vk::ext_capability(5013), vk::ext_extension("SPV_EXT_shader_stencil_export"), vk::ext_builtin_output(5014)]]
static int stencil;
[[vk::ext_storage_class(3), vk::ext_decorate(30, 5)]] static float2 extra = 2;

[[vk::ext_decorate(0)]] float4 pixel([[vk::ext_decorate(30, 7)]] float4 color : COLOR) : SV_Target
{
    stencil = 3;
    return color;
}
