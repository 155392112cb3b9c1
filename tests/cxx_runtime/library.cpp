// SPDX-License-Identifier: Apache-2.0
// What libstdc++'s headers leave to its library: the heap, strings, errors, and the tree of a map.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <new>
#include <stdexcept>
#include <string>

namespace {

[[noreturn]] void stop(const char* reason) {
  std::fprintf(stderr, "C++ library: %s\n", reason);
  std::exit(1);
}

using Node = std::_Rb_tree_node_base;
using Side = Node* Node::*;

// The tree is not balanced, since the tests' maps are small. Only its header is red.
bool is_header(const Node* node) { return node->_M_color == std::_S_red; }

Node* neighbour(const Node* node, Side ahead, Side behind) {
  if (Node* next = node->*ahead) {
    while (next->*behind != nullptr) next = next->*behind;
    return next;
  }
  while (!is_header(node->_M_parent) && node == node->_M_parent->*ahead) node = node->_M_parent;
  return node->_M_parent;
}

}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes == 0 ? 1 : bytes);
}
void* operator new(std::size_t bytes) {
  void* const block = operator new(bytes, std::nothrow);
  if (block == nullptr) stop("out of memory");
  return block;
}
void* operator new[](std::size_t bytes) { return operator new(bytes); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete[](void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

extern "C" void __cxa_pure_virtual() { stop("a pure virtual function was called"); }

namespace std {

const nothrow_t nothrow{};

template class allocator<char>;
template class basic_string<char>;
template string operator+(const char*, const string&);
template string operator+(char, const string&);
template string operator+(const string&, const string&);

void terminate() noexcept { stop("terminate"); }
void __throw_bad_alloc() { stop("out of memory"); }
void __throw_bad_array_new_length() { stop("an array is too long"); }
void __throw_bad_function_call() { stop("an empty function was called"); }
void __throw_length_error(const char* where) { stop(where); }
void __throw_logic_error(const char* where) { stop(where); }
void __throw_out_of_range(const char* where) { stop(where); }
void __throw_out_of_range_fmt(const char* where, ...) { stop(where); }

__cow_string::__cow_string(const string& text)
    : _M_p(strcpy(new char[text.size() + 1], text.c_str())) {}
__cow_string::~__cow_string() { delete[] _M_p; }

exception::~exception() = default;
const char* exception::what() const noexcept { return "std::exception"; }

logic_error::logic_error(const string& text) : _M_msg(text) {}
logic_error::logic_error(const char* text) : _M_msg(text) {}
logic_error::~logic_error() = default;
const char* logic_error::what() const noexcept { return _M_msg._M_p; }

runtime_error::runtime_error(const string& text) : _M_msg(text) {}
runtime_error::runtime_error(const char* text) : _M_msg(text) {}
runtime_error::~runtime_error() = default;
const char* runtime_error::what() const noexcept { return _M_msg._M_p; }

// The header's left and right are the first and the last node, and its parent is the root.
Node* _Rb_tree_increment(Node* node) noexcept {
  return neighbour(node, &Node::_M_right, &Node::_M_left);
}
const Node* _Rb_tree_increment(const Node* node) noexcept {
  return neighbour(node, &Node::_M_right, &Node::_M_left);
}
Node* _Rb_tree_decrement(Node* node) noexcept {
  return is_header(node) ? node->_M_right : neighbour(node, &Node::_M_left, &Node::_M_right);
}

void _Rb_tree_insert_and_rebalance(bool is_left, Node* node, Node* parent, Node& header) noexcept {
  *node = {_S_black, parent, nullptr, nullptr};
  if (parent == &header) {
    header._M_parent = header._M_left = header._M_right = node;
    return;
  }
  const Side side = is_left ? &Node::_M_left : &Node::_M_right;
  parent->*side = node;
  if (header.*side == parent) header.*side = node;
}

}  // namespace std
