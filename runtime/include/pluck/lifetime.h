// Who keeps what alive. No type of the library owns elements, scratch memory, text or an executor:
// those must outlive each use of the view, context or argument that refers to them.
//
// A temporary may always be passed straight to a call. Kept in a variable beyond that statement:
//
// | Made from a temporary                              | Then                             |
// |----------------------------------------------------|----------------------------------|
// | A view of a view; `OptionalInput`                  | works                            |
// | `TensorList`                                       | is refused by kernels            |
// | A buffer or view of a container that is not const  | does not compile                 |
// | `Output`, `OptionalOutput`; `Span` and its holders | dangles, and Clang warns of that |
#pragma once

/// Marks a parameter, or the object of a member function, that the result refers to.
#if defined(__has_cpp_attribute)
#if __has_cpp_attribute(clang::lifetimebound)
#define PLUCK_LIFETIME_BOUND [[clang::lifetimebound]]
#endif
#endif
#ifndef PLUCK_LIFETIME_BOUND
#define PLUCK_LIFETIME_BOUND
#endif
