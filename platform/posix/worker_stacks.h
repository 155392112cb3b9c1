// SPDX-License-Identifier: Apache-2.0
// The stacks of the pool's workers: how large they must be, and where they lie.
#pragma once

#include <pthread.h>

#include <cstddef>

namespace pluck::detail {

// The memory, of any alignment, that `use_given_stack` needs for this many workers.
std::size_t worker_stacks_bytes(int workers);

// Gives worker number `worker` of `workers` its whole pages of `memory`. Returns 0, or EINVAL if a
// kernel could overflow them.
int use_given_stack(pthread_attr_t& attributes, void* memory, std::size_t bytes, int worker,
                    int workers);

// Raises the system's default size where it is too small. Returns 0 or an errno value.
int use_system_stack(pthread_attr_t& attributes);

}  // namespace pluck::detail
