RWStructuredBuffer<uint> squares;

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) { squares[thread] = thread * thread; }
