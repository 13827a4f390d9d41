struct Node;
typedef vk::BufferPointer<Node, 16> Link;
struct Node { float4 color; float weight; Link next; };
struct Base { uint count; };
struct Derived : Base { uint other; };
struct Roots { Link first; vk::BufferPointer<Derived, 8> counters; };
[[vk::push_constant]] Roots roots;

[numthreads(1, 1, 1)]
void direct()
{
    roots.first.Get().next.Get().color = roots.first.Get().weight;
    InterlockedAdd(vk::static_pointer_cast<Base, 4>(roots.counters).Get().count, 1);
}

template <typename T, int Alignment>
bool is_null(vk::BufferPointer<T, Alignment> pointer) { return (uint64_t)pointer == 0; }

[numthreads(1, 1, 1)]
void list()
{
    for (Link link = roots.first; !is_null(link); link = link.Get().next)
        link.Get().color.y += 1;
}

uint64_t address;

[numthreads(1, 1, 1)]
void raw()
{
    float3x4 transform = vk::RawBufferLoad<float3x4>(address, 16);
    vk::RawBufferStore(address + 64, transform[1][2]);
    vk::RawBufferStore<bool>(address + 68, vk::RawBufferLoad(address + 72) > 1);
}
