// SPDX-License-Identifier: Apache-2.0
// The few functions of QEMU's plugin interface that are needed here. Distributions ship no header.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct instruction;
struct block;
typedef void (*on_translation)(uint64_t id, struct block* block);
typedef void (*on_execution)(unsigned cpu, void* user);
typedef void (*on_system_call)(uint64_t id, unsigned cpu, int64_t number, uint64_t first, uint64_t,
                               uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, on_translation callback);
void qemu_plugin_register_vcpu_tb_exec_cb(struct block* block, on_execution callback, int flags,
                                          void* user);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, on_system_call callback);
size_t qemu_plugin_tb_n_insns(const struct block* block);
uint64_t qemu_plugin_tb_vaddr(const struct block* block);
struct instruction* qemu_plugin_tb_get_insn(const struct block* block, size_t number);
uint64_t qemu_plugin_insn_vaddr(const struct instruction* instruction);
size_t qemu_plugin_insn_size(const struct instruction* instruction);
void* qemu_plugin_insn_haddr(const struct instruction* instruction);
typedef void (*on_access)(unsigned cpu, uint32_t info, uint64_t address, void* user);
void qemu_plugin_register_vcpu_mem_cb(struct instruction* instruction, on_access callback,
                                      int flags, int directions, void* user);
unsigned qemu_plugin_mem_size_shift(uint32_t info);

// NOLINTNEXTLINE(misc-definitions-in-headers): a plugin is one source.
const int qemu_plugin_version = PLUGIN_VERSION;
