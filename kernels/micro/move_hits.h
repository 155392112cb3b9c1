// Moving the elements at a batch's hits. `count` is positive, and `width` is of a built data dtype.
#pragma once

#include "kernels/micro/hits.h"
#include "kernels/micro/running_address.h"

namespace pluck::detail {

// to[i] = from[hits[i]]
void take_hits(const Places& to, const Places& from, const Hit* hits, std::ptrdiff_t count,
               std::ptrdiff_t width);

// to[hits[i]] = from[i]
void put_hits(const Places& to, const Places& from, const Hit* hits, std::ptrdiff_t count,
              std::ptrdiff_t width);

}  // namespace pluck::detail
