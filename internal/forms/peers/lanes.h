// The widest vectors that the target has, and the one step of a filter that gcc
// cannot vectorize by itself: packing the lanes that stay.
#ifndef PEERS_LANES_H
#define PEERS_LANES_H

#include <string.h>

#include "kernels.h"

#ifdef __clang__ // gcc does not fuse in an ISO dialect, and clang does
#pragma STDC FP_CONTRACT OFF
#endif

#if defined __AVX512F__
#define LANES 16
#elif defined __AVX2__
#define LANES 8
#else
#define LANES 4
#endif

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));

static inline floats load(const void *from) {
	floats v;
	memcpy(&v, from, sizeof v);
	return v;
}

static inline void store(void *to, floats v) { memcpy(to, &v, sizeof v); }

// fetch asks for a column's rows some lines ahead. The hardware alone is too late for so many streams.
static inline void fetch(const void *row, size_t lines) { __builtin_prefetch((const char *)row + 64 * lines); }

// A choice is some lanes, ready for pack, which moves them to the front in order.
#if LANES == 16

#include <immintrin.h>

typedef struct {
	__mmask16 mask;
	size_t count;
} choice;

static inline choice chosen(__mmask16 mask) { return (choice){mask, __builtin_popcount(mask)}; }
static inline choice positive(ints v) { return chosen(_mm512_cmpgt_epi32_mask((__m512i)v, _mm512_setzero_si512())); }
static inline choice at_least(floats a, floats b) { return chosen(_mm512_cmp_ps_mask(a, b, _CMP_GE_OQ)); }
static inline floats least(floats a, floats b) { return _mm512_min_ps(a, b); }
static inline ints widen(const uint8_t *from) { return (ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from)); }

// In a register, because compressing straight to memory is slow on Zen 4.
static inline floats pack(floats v, choice c) { return _mm512_mask_compress_ps(v, c.mask, v); }

#else

// pack_orders has, for each mask, the numbers of its set bits.
extern uint8_t pack_orders[1 << LANES][LANES];

typedef struct {
	ints order;
	size_t count;
} choice;

#if LANES == 8

#include <immintrin.h>

static inline ints widen(const uint8_t *from) { return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)); }
static inline choice chosen(ints keep) {
	unsigned mask = _mm256_movemask_ps((floats)keep);
	return (choice){widen(pack_orders[mask]), __builtin_popcount(mask)};
}
static inline floats least(floats a, floats b) { return _mm256_min_ps(a, b); }
static inline floats pack(floats v, choice c) { return _mm256_permutevar8x32_ps(v, (__m256i)c.order); }

#else

static inline ints widen(const uint8_t *from) { return (ints){from[0], from[1], from[2], from[3]}; }
static inline choice chosen(ints keep) {
	ints bits = keep & (ints){1, 2, 4, 8};
	return (choice){widen(pack_orders[bits[0] | bits[1] | bits[2] | bits[3]]), -(keep[0] + keep[1] + keep[2] + keep[3])};
}
static inline floats least(floats a, floats b) { return (floats)(((a < b) & (ints)a) | (~(a < b) & (ints)b)); }
static inline floats pack(floats v, choice c) { return (floats){v[c.order[0]], v[c.order[1]], v[c.order[2]], v[c.order[3]]}; }

#endif

static inline choice positive(ints v) { return chosen(v > 0); }
static inline choice at_least(floats a, floats b) { return chosen(a >= b); }

#endif
#endif
