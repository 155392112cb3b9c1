// SPDX-License-Identifier: Apache-2.0
// A program tells plugin.c when to count by closing these file descriptors, which cannot exist.
#pragma once

enum { kStartMark = -70001, kStopMark = -70002 };
