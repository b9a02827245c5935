//go:build peers

#include "lanes.h"

typedef uint32_t ids __attribute__((vector_size(4 * LANES)));

typedef struct {
	float *pos[3], *vel[3];
	int32_t *life;
	uint32_t *id;
} columns;

// keep packs one column's vector, which came from row, into the rows from end on.
static inline void keep(void *column, size_t row, size_t end, floats v, choice alive) {
	fetch((float *)column + row, 4);
	store((float *)column + end, pack(v, alive));
}

// step ages, moves and filters in place: a store reaches no further than the rows just loaded.
static size_t step(columns c, size_t n, spark_rules rules) {
	size_t row = 0, end = 0;
	for (; row + LANES <= n; row += LANES) {
		ints life = (ints)load(c.life + row) - 1;
		choice alive = positive(life);
		floats id = load(c.id + row), pos[3], vel[3];
		for (int axis = 0; axis < 3; axis++) {
			vel[axis] = load(c.vel[axis] + row) * rules.drag;
			if (axis == 1) vel[axis] -= rules.fall;
			pos[axis] = load(c.pos[axis] + row) + vel[axis] * rules.seconds;
		}
		keep(c.life, row, end, (floats)life, alive);
		keep(c.id, row, end, id, alive);
		for (int axis = 0; axis < 3; axis++) {
			keep(c.vel[axis], row, end, vel[axis], alive);
			keep(c.pos[axis], row, end, pos[axis], alive);
		}
		end += alive.count;
	}
	for (; row < n; row++) {
		for (int axis = 0; axis < 3; axis++) {
			float vel = c.vel[axis][row] * rules.drag;
			if (axis == 1) vel -= rules.fall;
			c.pos[axis][end] = c.pos[axis][row] + vel * rules.seconds;
			c.vel[axis][end] = vel;
		}
		c.life[end] = c.life[row] - 1;
		c.id[end] = c.id[row];
		end += c.life[end] > 0;
	}
	return end;
}

// emit writes a burst from row on. It writes whole vectors, whose excess the next
// burst overwrites, until one would pass row n. That is faster than gcc's own
// vectorization, which ends each short burst with scalar steps.
static inline void emit(columns c, size_t row, size_t n, burst b, const float *const spray[3], const uint8_t *lives, uint32_t id) {
	static const uint8_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
	size_t i = 0;
	for (; i < b.count && row + i + LANES <= n; i += LANES) {
		for (int axis = 0; axis < 3; axis++) {
			store(c.pos[axis] + row + i, b.pos[axis] - (floats){0});
			store(c.vel[axis] + row + i, b.vel[axis] + load(spray[axis] + i));
		}
		store(c.life + row + i, (floats)widen(lives + i));
		store(c.id + row + i, (floats)((ids)widen(numbers) + (uint32_t)(id + i)));
	}
	for (; i < b.count; i++) {
		for (int axis = 0; axis < 3; axis++) {
			c.pos[axis][row + i] = b.pos[axis];
			c.vel[axis][row + i] = b.vel[axis] + spray[axis][i];
		}
		c.life[row + i] = lives[i];
		c.id[row + i] = id + i;
	}
}

void peers_spark(size_t n, spark_rules rules, float *px, float *py, float *pz, float *vx, float *vy, float *vz,
	int32_t *life, uint32_t *id, const burst *bursts, size_t burst_count, const uint8_t *lives, uint32_t first_id,
	const float *spray_x, const float *spray_y, const float *spray_z) {
	const columns c = {{px, py, pz}, {vx, vy, vz}, life, id};
	const float *const spray[3] = {spray_x, spray_y, spray_z};
	size_t row = step(c, n, rules);
	for (size_t i = 0; i < burst_count; i++) {
		const burst b = bursts[i];
		emit(c, row, n, b, spray, lives, first_id);
		row += b.count, lives += b.count, first_id += b.count;
	}
}
