// SPDX-License-Identifier: Apache-2.0
/// @file
/// The lifetime rules for views, contexts and arguments.
///
/// No type in the library owns tensor elements, scratch memory, strings or an executor. These must
/// stay valid during every use of the view, context or argument that refers to them.
///
/// You can always pass a temporary directly to a call. If you create an object from a temporary and
/// keep it after the end of that statement, this happens:
///
/// | Object created from a temporary                       | Result                             |
/// |-------------------------------------------------------|------------------------------------|
/// | A view of a view, or an `OptionalInput`               | It works.                          |
/// | A `TensorList`                                        | Kernels reject it.                 |
/// | A buffer or view of a container that is not const     | It does not compile.               |
/// | `Output`, `OptionalOutput`, `Span` or a `Span` holder | It dangles, and Clang warns of it. |
#pragma once

/// Marks a parameter, or the object of a member function, that the result refers to. Clang uses it
/// to warn of dangling references.
#if defined(__has_cpp_attribute)
#if __has_cpp_attribute(clang::lifetimebound)
#define PLUCK_LIFETIME_BOUND [[clang::lifetimebound]]
#endif
#endif
#ifndef PLUCK_LIFETIME_BOUND
#define PLUCK_LIFETIME_BOUND
#endif
