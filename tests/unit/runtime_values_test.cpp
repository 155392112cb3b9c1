// SPDX-License-Identifier: Apache-2.0
// Dtypes, 16-bit floats, shapes and coordinates.
#include <pluck/coordinates.h>
#include <pluck/dtype.h>
#include <pluck/half.h>
#include <pluck/shape.h>

#include <cstring>

#include "tests/support/catch.h"
#include "tests/support/placement.h"

namespace pluck::test {
namespace {

static_assert(dtype_of<bool>() == Dtype::boolean && dtype_of<const float>() == Dtype::f32);
static_assert(dtype_of<std::int8_t>() == Dtype::i8 && dtype_of<std::uint8_t>() == Dtype::u8);
static_assert(dtype_of<std::int16_t>() == Dtype::i16 && dtype_of<std::uint16_t>() == Dtype::u16);
static_assert(dtype_of<int>() == Dtype::i32 && dtype_of<std::uint32_t>() == Dtype::u32);
static_assert(dtype_of<long long>() == Dtype::i64 && dtype_of<std::uint64_t>() == Dtype::u64);
static_assert(dtype_of<Half>() == Dtype::f16 && dtype_of<BFloat16>() == Dtype::bf16);
static_assert(dtype_of<double>() == Dtype::f64 && !is_element<char> && !is_element<long double>);
static_assert(Shape(2, 3U, std::int8_t{4}).count() == 24);

constexpr std::ptrdiff_t round_trip(const Shape& shape, std::int64_t index) {
  Coordinate coordinate;
  std::ptrdiff_t back = -1;
  index_to_coordinate(shape, index, coordinate);
  coordinate_to_index(shape, coordinate, back);
  return back;
}
static_assert(round_trip({2, 3, 4}, 17) == 17);

TEST_CASE("each dtype has its name, size and kind", "[dtype]") {
  for (int number = 0; number < kTypeCount; ++number) {
    const auto type = static_cast<Type>(number);
    const Dtype dtype = to_dtype(type);
    CHECK(std::string(dtype_name(dtype)) == name_of(type));
    CHECK(dtype_size(dtype) == width_of(type));
    CHECK(pluck::is_integer(dtype) == is_integer(type));
    CHECK(is_signed_integer(dtype) == is_signed(type));
    CHECK(is_floating(dtype) == is_float(type));
  }
  for (const int number : {kDtypeCount, 255}) {
    CHECK(dtype_size(static_cast<Dtype>(number)) == 0);
    CHECK(std::string(dtype_name(static_cast<Dtype>(number))) == "unknown");
  }
}

bool same_number(Type type, Bits a, Bits b) {
  return a == b || (is_nan(type, a) && is_nan(type, b));
}

// Tries every value, and around the point halfway to the next the floats that decide rounding.
template <class Narrow>
void check_conversions(Type type) {
  const auto check_narrowing = [&](std::uint32_t wide) {
    float value = 0;
    std::memcpy(&value, &wide, sizeof value);
    const Bits expected = from_real(type, to_real(Type::f32, wide));
    if (!same_number(type, Narrow::from_float(value).bits, expected)) FAIL("narrowing " << wide);
  };
  for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const double exact = to_real(type, bits);
    const float value = Narrow{static_cast<std::uint16_t>(bits)}.to_float();
    std::uint32_t wide = 0;
    std::memcpy(&wide, &value, sizeof wide);
    if (!same_number(Type::f32, wide, from_real(Type::f32, exact))) FAIL("widening " << bits);
    const auto halfway = static_cast<std::uint32_t>(
        from_real(Type::f32, exact / 2 + to_real(type, (bits + 1) & 0xffff) / 2));
    for (const std::uint32_t near : {wide, halfway - 1, halfway, halfway + 1}) {
      check_narrowing(near);
    }
  }
  for (const std::uint32_t wide : {0x477fefffU, 0x477ff000U, 0x7f7f7fffU, 0x7f7f8000U, 0x7f7fffffU,
                                   0x7f800001U, 0xff800001U, 0x00000001U, 0xffffffffU}) {
    check_narrowing(wide);
  }
}

TEST_CASE("f16 converts exactly and rounds to nearest-even", "[half]") {
  CHECK(Half::from_float(1.0F).bits == 0x3c00);
  CHECK(Half::from_float(65520.0F).bits == 0x7c00);
  CHECK(Half{1}.to_float() == 0x1p-24F);
  check_conversions<Half>(Type::f16);
}

TEST_CASE("bf16 converts exactly and rounds to nearest-even", "[half]") {
  CHECK(BFloat16::from_float(257.0F).bits == 0x4380);
  CHECK(BFloat16{0xc040}.to_float() == -3.0F);
  check_conversions<BFloat16>(Type::bf16);
}

TEST_CASE("a shape knows its sizes", "[shape]") {
  const Shape shape{2, 3L, std::size_t{5}};
  CHECK(to_ints(shape) == Ints{2, 3, 5});
  CHECK(shape.count() == 30);
  CHECK(Shape().rank() == 0);
  CHECK(Shape().count() == 1);
  CHECK(Shape(4, 0).count() == 0);
  CHECK((shape == to_shape({2, 3, 5})));
  CHECK((shape != Shape(2, 3, 6)));
  CHECK((shape != Shape(2, 3)));
  CHECK((Shape() != Shape::failed(Error::overlap)));
  CHECK(Shape(PTRDIFF_MAX).ok());
  CHECK(to_shape(Ints(kMaxRank, 1)).ok());
}

TEST_CASE("a shape that cannot be carries invalid_tensor", "[shape][limits]") {
  const int* const null = nullptr;
  for (const Shape& shape : {Shape(-1), Shape(2, -1, 2), Shape(UINT64_MAX), Shape(PTRDIFF_MAX, 2),
                             Shape(65536, 65536, 65536, 65536), Shape(0, PTRDIFF_MAX, 2),
                             Shape(PTRDIFF_MAX, 2, 0), Shape(std::uint64_t{PTRDIFF_MAX} + 1),
                             to_shape(Ints(kMaxRank + 1, 1)), Shape::of(null, 1)}) {
    CHECK(shape.error() == Error::invalid_tensor);
    CHECK(shape.count() == 0);
  }
  CHECK(Shape(std::int64_t{1} << 32).ok() == (sizeof(void*) > 4));
}

TEST_CASE("a list knows when it lost an entry", "[shape]") {
  const Ints many(kMaxRank + 1, 7);
  IntList full = IntList::of(many.data(), kMaxRank);
  CHECK(full.ok());
  full.push_back(7);
  CHECK_FALSE(full.ok());
  CHECK_FALSE(IntList::of(many.data(), many.size()).ok());
  CHECK_FALSE(IntList::of(static_cast<const int*>(nullptr), 1).ok());
  CHECK_FALSE(IntList(UINT64_MAX).ok());
  CHECK((IntList(-1, 2) == IntList(-1L, 2U)));
  CHECK((IntList(1, 2) != IntList(1, 3)));
  CHECK((IntList(1) != IntList(1, 0)));
}

TEST_CASE("indices, coordinates and the odometer agree", "[coordinates]") {
  const Shape shape{2, 3, 4};
  Odometer at(shape);
  for (int i = 0; i < 24; ++i, at.next()) {
    Coordinate coordinate;
    std::ptrdiff_t index = -1;
    std::ptrdiff_t offset = -1;
    REQUIRE_FALSE(at.done());
    CHECK(index_to_coordinate(shape, i, coordinate) == Error::ok);
    CHECK(coordinate_to_index(shape, coordinate, index) == Error::ok);
    CHECK(coordinate_to_offset(shape, {100, -10, 0}, coordinate, offset) == Error::ok);
    CHECK((coordinate == Coordinate(i / 12, i / 4 % 3, i % 4)));
    CHECK((at.coordinate() == coordinate));
    CHECK((index == i && at.index() == i));
    CHECK(offset == i / 12 * 100 - i / 4 % 3 * 10);
  }
  at.next();
  CHECK(at.done());
  CHECK(Odometer(Shape(3, 0)).done());
  CHECK(Odometer(Shape(-1)).done());
  CHECK_FALSE(Odometer(Shape()).done());
}

TEST_CASE("a refused conversion leaves its result alone", "[coordinates]") {
  const Shape shape{2, 3};
  Coordinate coordinate{9};
  std::ptrdiff_t result = 9;
  for (const Int index : {Int{-1}, Int{6}, Int{1} << 32}) {
    CHECK(index_to_coordinate(shape, index, coordinate) == Error::index_out_of_range);
  }
  CHECK(index_to_coordinate(Shape(-1), 0, coordinate) == Error::invalid_tensor);
  CHECK(coordinate_to_index(Shape(-1), {}, result) == Error::invalid_tensor);
  CHECK(coordinate_to_index(shape, {1}, result) == Error::shape_mismatch);
  CHECK(coordinate_to_index(shape, {1, 1, UINT64_MAX}, result) == Error::shape_mismatch);
  CHECK(coordinate_to_index(shape, {0, 3}, result) == Error::index_out_of_range);
  CHECK(coordinate_to_index(shape, {-1, 0}, result) == Error::index_out_of_range);
  CHECK(coordinate_to_offset(shape, {1, 1}, {2, 0}, result) == Error::index_out_of_range);
  CHECK(coordinate_to_offset(shape, {1}, {0, 0}, result) == Error::shape_mismatch);
  CHECK(coordinate_to_offset(shape, {1, PTRDIFF_MAX}, {0, 2}, result) == Error::invalid_tensor);
  CHECK(coordinate_to_offset(shape, {1, PTRDIFF_MAX}, {1, 1}, result) == Error::invalid_tensor);
  CHECK((coordinate == Coordinate(9)));
  CHECK(result == 9);
}

}  // namespace
}  // namespace pluck::test
