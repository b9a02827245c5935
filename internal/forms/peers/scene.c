//go:build peers

#include "lanes.h"

// A line is one of the three rows of a transform.
typedef float line __attribute__((vector_size(16), aligned(4)));

typedef struct {
	float x, y, z;
} point;

// product sets world to above times local, and returns its origin.
#if LANES == 16 // the whole transform at once

static inline point product(line world[3], const line above[3], const line local[3]) {
	const __mmask16 transform = 0xfff, origin = 0x888;
	__m512 p = _mm512_maskz_loadu_ps(transform, above);
	__m512 a = _mm512_broadcast_f32x4(local[0]), b = _mm512_broadcast_f32x4(local[1]), c = _mm512_broadcast_f32x4(local[2]);
	__m512 sum = _mm512_permute_ps(p, 0x00) * a + _mm512_permute_ps(p, 0x55) * b + _mm512_permute_ps(p, 0xaa) * c;
	sum = _mm512_mask_add_ps(sum, origin, sum, p);
	_mm512_mask_storeu_ps(world, transform, sum);
	return (point){sum[3], sum[7], sum[11]};
}

#elif LANES == 8 // two lines, and then the third

static inline point product(line world[3], const line above[3], const line local[3]) {
	const __m128 *own = (const __m128 *)local;
	__m256 p = _mm256_loadu_ps((const float *)above);
	__m256 a = _mm256_broadcast_ps(own), b = _mm256_broadcast_ps(own + 1), c = _mm256_broadcast_ps(own + 2);
	__m256 xy = _mm256_permute_ps(p, 0x00) * a + _mm256_permute_ps(p, 0x55) * b + _mm256_permute_ps(p, 0xaa) * c;
	line q = above[2];
	line z = q[0] * _mm256_castps256_ps128(a) + q[1] * _mm256_castps256_ps128(b) + q[2] * _mm256_castps256_ps128(c);
	xy = _mm256_blend_ps(xy, xy + p, 0x88), z = _mm_blend_ps(z, z + q, 0x8);
	_mm256_storeu_ps((float *)world, xy), world[2] = z;
	return (point){xy[3], xy[7], z[3]};
}

#else

static inline point product(line world[3], const line above[3], const line local[3]) {
	line a = local[0], b = local[1], c = local[2];
	for (int i = 0; i < 3; i++) {
		line p = above[i], sum = p[0] * a + p[1] * b + p[2] * c;
		sum[3] += p[3];
		world[i] = sum;
	}
	return (point){world[0][3], world[1][3], world[2][3]};
}

#endif

static void compose(size_t n, const uint32_t *restrict parent, const line (*restrict local)[3], line (*restrict world)[3],
	float *restrict x, float *restrict y, float *restrict z) {
	for (size_t row = 1; row < n; row++) {
		fetch(local[row], 6), fetch(world[row], 6);
		point origin = product(world[row], world[parent[row]], local[row]);
		x[row] = origin.x, y[row] = origin.y, z[row] = origin.z;
	}
}

static size_t cull(size_t n, const float *restrict x, const float *restrict y, const float *restrict z,
	const float *restrict radius, const uint32_t *restrict id, const float *planes, uint32_t *restrict visible) {
	float p[6][4];
	memcpy(p, planes, sizeof p);
	size_t row = 0, end = 0;
	for (; row + LANES <= n; row += LANES) {
		floats cx = load(x + row), cy = load(y + row), cz = load(z + row);
		fetch(x + row, 8), fetch(y + row, 8), fetch(z + row, 8), fetch(radius + row, 8), fetch(id + row, 8);
		floats nearest = p[0][0] * cx + p[0][1] * cy + p[0][2] * cz + p[0][3];
		for (int i = 1; i < 6; i++) nearest = least(nearest, p[i][0] * cx + p[i][1] * cy + p[i][2] * cz + p[i][3]);
		choice seen = at_least(nearest, -load(radius + row));
		store(visible + end, pack(load(id + row), seen));
		end += seen.count;
	}
	for (; row < n; row++) {
		int seen = 1;
		for (int i = 0; i < 6; i++) seen &= p[i][0] * x[row] + p[i][1] * y[row] + p[i][2] * z[row] + p[i][3] >= -radius[row];
		visible[end] = id[row];
		end += seen;
	}
	return end;
}

size_t peers_scene(size_t composed, size_t culled, const uint32_t *parent, const float *local, float *world,
	float *x, float *y, float *z, const float *radius, const uint32_t *id, const float *planes, uint32_t *visible) {
	compose(composed, parent, (const line(*)[3])local, (line(*)[3])world, x, y, z);
	return cull(culled, x, y, z, radius, id, planes, visible);
}
