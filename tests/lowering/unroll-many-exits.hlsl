// RUN: %hlslc -T ps_6_0 %s -Fo %t

// Every iteration leaves for the same block. The time must not grow with the square of their number.
float main(int i : I) : SV_Target {
  [unroll(20000)] while (i < 20) i += 3;
  return i;
}
