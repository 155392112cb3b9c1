#include <pluck/pluck.h>

#include <array>

template <class T>
void from_array() {
  const T elements[2] = {};
  pluck::TensorView(elements, {2});
}

template <class T>
void from_pointer() {
  T element{};
  pluck::Tensor::fixed(&element, {});
}

template <class T>
void from_container() {
  std::array<T, 2> elements{};
  pluck::Tensor::room(elements);
}

template <class T>
void from_all() {
  from_array<T>(), from_pointer<T>(), from_container<T>();
}

int main() {
  // Data, masks, and the boxes and scores of the heads.
  from_all<std::int8_t>(), from_all<bool>(), from_all<std::uint8_t>(), from_all<float>();
  VIEW();
}
