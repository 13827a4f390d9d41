// Each call stores one value, which a test finds as `undef, i32 VALUE,` once it is folded.

RWBuffer<int> shown;
static uint nextShown;

void show(int value) { shown[nextShown++] = value; }
