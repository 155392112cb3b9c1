// The names of errors and dtypes, and failures as text.
#include <pluck/config.h>
#include <pluck/dtype.h>
#include <pluck/error.h>

namespace pluck {
namespace {

// Writes what fits, and counts everything.
class LineWriter {
 public:
  LineWriter(char* text, std::size_t size) : text_(text), size_(text != nullptr ? size : 0) {}

  void put(char character) {
    if (length_ + 1 < size_) text_[length_] = character;
    ++length_;
  }

  void put(const char* words) {
    while (words != nullptr && *words != '\0') put(*words++);
  }

  void put_number(std::int64_t value, bool is_unsigned = false) {
    auto rest = static_cast<std::uint64_t>(value);
    if (value < 0 && !is_unsigned) {
      put('-');
      rest = 0 - rest;
    }
    char digits[20];
    int count = 0;
    do {
      digits[count++] = static_cast<char>('0' + rest % 10);
      rest /= 10;
    } while (rest != 0);
    while (count > 0) put(digits[--count]);
  }

  std::size_t finish() {
    if (size_ > 0) text_[length_ < size_ ? length_ : size_ - 1] = '\0';
    return length_;
  }

 private:
  char* text_;
  std::size_t size_;
  std::size_t length_ = 0;
};

// What follows the error's name. %v is the value, %d the value as a dtype, %l the limit and %p the
// position.
const char* wording_of(const Failure& failure) {
  if (failure.code == Error::ok) return "";
  if (PLUCK_NO_MESSAGES != 0) return " %v %l %p";
  const bool has_numbers = failure.value != 0 || failure.limit != 0;
  switch (failure.code) {
    case Error::invalid_axis: return has_numbers ? ": axis %v, rank %l" : "";
    case Error::invalid_argument: return has_numbers ? ": value %v, limit %l" : "";
    case Error::invalid_dtype: return failure.limit != 0 ? ": %d cannot hold %l" : ": %d";
    case Error::shape_mismatch: return has_numbers ? ": found %v, expected %l" : "";
    case Error::index_out_of_range:
      return failure.position >= 0 ? ": index %v at position %p, axis size %l" : "";
    case Error::output_too_small: return ": needs %v elements, has room for %l";
    case Error::scratch_too_small: return ": needs %v bytes, has %l";
    case Error::dtype_not_built: return ": %d";
    default: return "";
  }
}

}  // namespace

const char* error_name(Error error) {
  switch (error) {
    case Error::ok: return "ok";
    case Error::invalid_axis: return "invalid_axis";
    case Error::invalid_argument: return "invalid_argument";
    case Error::invalid_dtype: return "invalid_dtype";
    case Error::shape_mismatch: return "shape_mismatch";
    case Error::index_out_of_range: return "index_out_of_range";
    case Error::output_too_small: return "output_too_small";
    case Error::scratch_too_small: return "scratch_too_small";
    case Error::overlap: return "overlap";
    case Error::invalid_tensor: return "invalid_tensor";
    case Error::dtype_not_built: return "dtype_not_built";
    case Error::unknown_kernel: return "unknown_kernel";
  }
  return "unknown";
}

const char* dtype_name(Dtype dtype) {
  static constexpr char kNames[kDtypeCount][5] = {"bool", "i8",  "u8",  "i16",  "u16", "i32", "u32",
                                                  "i64",  "u64", "f16", "bf16", "f32", "f64"};
  const auto number = static_cast<int>(dtype);
  return number < kDtypeCount ? kNames[number] : "unknown";
}

std::size_t format_failure(const Failure& failure, char* text, std::size_t size) {
  LineWriter line(text, size);
  if (failure.kernel != nullptr && *failure.kernel != '\0') {
    line.put(failure.kernel);
    line.put(": ");
  }
  if (PLUCK_NO_MESSAGES != 0) {
    line.put("error ");
    line.put_number(static_cast<std::int64_t>(failure.code));
  } else {
    line.put(error_name(failure.code));
  }
  if (failure.argument != nullptr && *failure.argument != '\0') {
    line.put(" in ");
    line.put(failure.argument);
  }
  for (const char* next = wording_of(failure); *next != '\0'; ++next) {
    if (*next != '%') {
      line.put(*next);
      continue;
    }
    switch (*++next) {
      case 'v': line.put_number(failure.value, failure.value_is_unsigned); break;
      case 'l': line.put_number(failure.limit); break;
      case 'p': line.put_number(failure.position); break;
      default:
        if (PLUCK_NO_MESSAGES == 0) line.put(dtype_name(static_cast<Dtype>(failure.value & 0xFF)));
    }
  }
  return line.finish();
}

}  // namespace pluck
