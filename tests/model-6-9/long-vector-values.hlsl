// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=5 -DT=float
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=37 -DT=float -Od
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=7 -DT=double
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=16 -DT=half -enable-16bit-types
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=6 -DT=min16float
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=9 -DT=int -DINTEGER
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=8 -DT=uint64_t -DINTEGER
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=3 -DT=int64_t -DINTEGER
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=4 -DT=half -enable-16bit-types
// RUN: %hlslc --run %S/Inputs/long-vector-values.toml -DN=3 -DT=float

// Each result on whole vectors must equal the same computation on scalars. The first line that differs is reported.

typedef vector<T, N> V;
typedef vector<bool, N> Mask;
struct Record { T before; V values; Mask flags; float2 after; };

RWStructuredBuffer<uint> failedLine : register(u0);
RWByteAddressBuffer scratch : register(u1);
RWStructuredBuffer<Record> records : register(u2);
groupshared V sharedVectors[4];
groupshared Record sharedRecord;
static V total;
static const V table[2] = { (V)3, (V)4 };

#define EXPECT(CONDITION) if (!(CONDITION) && failedLine[0] == 0) failedLine[0] = __LINE__;
#define EACH(WHOLE, ELEMENT) { \
    const vector<double, N> whole = WHOLE; \
    [loop] for (uint i = 0; i < N; i++) { const T x = a[i], y = b[i]; EXPECT(whole[i] == (double)(ELEMENT)) } }
#define SAME(FORMULA) { const V x = a, y = b; EACH(FORMULA, FORMULA) }

template <typename Element, int Length> Element last(vector<Element, Length> whole) { return whole[Length - 1]; }
void exchange(inout V first, inout V second) { V old = first; first = second; second = old; }

void operators(V a, V b, uint lane) {
    SAME(x + y) SAME(x - y * 2) SAME(-x) SAME(x / y) SAME(x < y) SAME(!(x == y)) SAME((T)(int)1 + x)
    SAME(select(x > y, x, y)) SAME(and(x > 2, y < 9)) SAME(or(x, y - 3))
    SAME(min(x, y)) SAME(clamp(x, 2, 5)) SAME(abs(x - y)) SAME(sign(x - y)) SAME(mad(x, y, x))
#ifdef INTEGER
    SAME(x % y) SAME(x << y) SAME(~x >> 1) SAME(x & y | x ^ 5)
    SAME(countbits(x)) SAME(firstbithigh(x)) SAME(firstbitlow(y)) SAME(reversebits(x) >> 28)
    EACH(f16tof32(vector<uint, N>(a) + 0x3c00), f16tof32(uint(x) + 0x3c00))
    EACH(asdouble(vector<uint, N>(a), 0x40000000), asdouble(uint(x), 0x40000000))
#else
    SAME(sin(x)) SAME(pow(x, 2)) SAME(pow(x, y / 8)) SAME(atan2(x, y)) SAME(fmod(x, y)) SAME(lerp(x, y, 0.25))
    SAME(smoothstep(0, y, x)) SAME(step(x, y)) SAME(isnan(x)) SAME(log(y)) SAME(rcp(y)) SAME(ddx_fine(x))
    vector<float, N> part, other;
    float element;
    EACH(modf(vector<float, N>(a) / 4, part), modf(float(x) / 4, element))
    EACH(part, trunc(float(x) / 4))
    EACH(frexp(vector<float, N>(a), part), frexp(float(x), element))
    sincos(vector<float, N>(a), part, other);
    EACH(other, cos(float(x)))
    EACH(asuint(vector<float, N>(a)), asuint(float(x)))
    vector<uint, N> low, high;
    asuint(vector<double, N>(a), low, high);
    EACH(asdouble(low, high), x)
#endif
    SAME(WaveActiveSum(x)) SAME(WavePrefixProduct(min(y, 2))) SAME(WaveReadLaneAt(x, 2)) SAME(QuadReadAcrossX(x))
    EACH(WaveActiveAllEqual(b), WaveActiveAllEqual(y))
    EXPECT(WaveMatch(a).x == 1u << lane && WaveMatch(b).x == 15)

    T sum = 0;
    for (uint i = 0; i < N; i++) sum += a[i] * T(b[i] > 4);
    EXPECT(dot(a, V(b > 4)) == sum && mul(a, V(b > 4)) == sum)
    EXPECT(all(b) && any(a == a[1]) && !all(a == a[1]) && !any(a * 0))
}

void storage(V a, V b, uint lane) {
    V changed = a;
    changed[lane % N] = 7;
    changed[1] += 1;
    EACH(changed, (i == lane % N ? 7 : x) + T(i == 1))
    EXPECT(last(a) == a[N - 1])
    if (lane > 1) exchange(changed, total);
    EACH(total * 0 + (lane > 1 ? changed : total), 0)
    total = 0;
    [loop] for (uint turn = 0; turn <= lane; turn++) { total += b; total[2] = a[2]; }
    EACH(total, i == 2 ? x : y * T(lane + 1))

    V several[3] = { a, b, a + b };
    several[lane % 3][0] = 1;
    EACH(several[lane % 3], i == 0 ? 1 : lane % 3 == 0 ? x : lane == 1 ? y : x + y)
    EACH(table[lane & 1], 3 + (lane & 1))
    T elements[N] = (T[N])a;
    EACH((V)elements, elements[i])
    vector<T, 2 * N> joined = { a, b };
    EACH((V)joined, x)
    EXPECT(((vector<T, 6>)matrix<T, 2, 3>(0, 0, 0, 0, a[1], 0))[4] == a[1])
    EXPECT(joined[N + 1] == b[1] && ((vector<T, 2>)joined).y == a[1])

    Record record = { 1, a, a > b, 2, 3 }, copies[2] = (Record[2])0;
    copies[lane & 1] = record;
    records[lane] = copies[lane & 1];
    records[lane].values[1] = 9;
    EACH(records[lane].values, i == 1 ? 9 : x)
    EACH(records[lane].flags, x > y)
    EXPECT(records[lane].before == 1 && records[lane].after.y == 3 && !any(copies[~lane & 1].values))

    const uint offset = lane * 8 * N;
    scratch.Store(offset, a);
    EACH(scratch.Load<V>(offset), scratch.Load<T>(offset + i * sizeof(T)))

    sharedVectors[lane] = b;
    sharedRecord = (Record)0;
    GroupMemoryBarrierWithGroupSync();
    sharedVectors[0][lane % N] = 0;
    sharedRecord.flags[lane % N] = true;
    GroupMemoryBarrierWithGroupSync();
    EACH(sharedVectors[0] + sharedVectors[3], i < 4 ? y : 2 * y)
    EACH(sharedRecord.flags, i < 4)
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    V a, b;
    for (uint i = 0; i < N; i++) {
        a[i] = T(i + 2 * lane + 1);
        b[i] = T(i * 5 % 7 + 1);
    }
    operators(a, b, lane);
    storage(a, b, lane);
}
