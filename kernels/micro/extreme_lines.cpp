#include "kernels/micro/extreme_lines.h"

namespace pluck::detail {

void find_extremes(const ExtremeLines& lines) { find_extremes_scalar(lines); }

}  // namespace pluck::detail
