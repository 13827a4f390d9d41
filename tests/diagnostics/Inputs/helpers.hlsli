#define SCALE(x) (x * strenght)
#define BRIGHTEN(x) SCALE(x) + 1

template<typename T> T size_of(T shape) { return shape.size; }
template<typename T> T area_of(T shape) { return size_of(shape); }

template<typename T> struct Box { T item; };
