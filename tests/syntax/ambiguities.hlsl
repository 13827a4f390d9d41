// What a name has been declared as decides how the tokens after it are read.
// RUN: %hlslc -T cs_6_6 %s | FileCheck %s

RWStructuredBuffer<int> results;

typedef int Number;
template <int N> int twice() { return 2 * N; }
template <typename T> struct Box { T value; template <typename U> U as() { return value; } };
namespace outer { namespace inner { struct Pair { int a, b; }; } }

struct Late
{
    int first() { return second<4>(); }
    template <int N> int second() { return N + 1; }
};

[numthreads(1, 1, 1)]
void main()
{
    // CHECK: i32 0, i32 0, i32 -3,
    results[0] = (Number) - 3;
    {
        int Number = 10, float2 = 4, twice = 1;
        // CHECK: i32 1, i32 0, i32 11,
        results[1] = (Number) - 3 + (float2);
        // CHECK: i32 2, i32 0, i32 1,
        results[2] = twice < 5 > (0);
    }
    // CHECK: i32 3, i32 0, i32 18,
    results[3] = twice<5>() + twice<8 >> 1>();

    Box<vector<int, 2>> box = { 6, 7 };
    // CHECK: i32 4, i32 0, i32 7,
    results[4] = box.as<float2>().y;

    using namespace outer;
    inner::Pair pair = { 1, 2 };
    // CHECK: i32 5, i32 0, i32 1,
    results[5] = pair.a < pair.b;

    Late late;
    // CHECK: i32 6, i32 0, i32 5,
    results[6] = late.first();

    precise int sample = 2, center = 3, (payload) = 4;
    sample *= center;
    // CHECK: i32 7, i32 0, i32 10,
    results[7] = sample + payload;

    { int(center), spare; center = 9; }
    // CHECK: i32 8, i32 0, i32 3,
    results[8] = center;
}
