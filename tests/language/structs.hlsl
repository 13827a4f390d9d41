// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Methods, static members, bases and interfaces.

#include "Inputs/show.hlsli"

interface Measured { int area(); };

struct Shape {
  static const int corners = 4;
  static int made;
  int width;
  int doubled() { return twice(width); }
  static int twice(int value) { return 2 * value; }
  void grow(int amount);
};
int Shape::made = 5;
void Shape::grow(int amount) { this.width += amount; }

class Box : Shape, Measured {
  int height;
  int area() { return width * height; }
  int doubled() { return Shape::doubled() + 1; }
  operator int() { return -height; }
};

int widthOf(Shape shape) { return shape.width; }

int count() {
  static int calls = Shape::made;
  return ++calls;
}

[numthreads(1, 1, 1)]
void main() {
  Box box = { 3, 10 };
  box.grow(Shape::corners);
  show(box.area()); // CHECK: undef, i32 70,
  show(box.doubled()); // CHECK: undef, i32 15,
  show(box.Shape::doubled()); // CHECK: undef, i32 14,
  show(widthOf(box)); // CHECK: undef, i32 7,
  show(count()); // CHECK: undef, i32 6,
  Shape::made = 100;
  show(count()); // CHECK: undef, i32 7,
  show((int)box); // CHECK: undef, i32 -10,
}
