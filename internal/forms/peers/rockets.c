//go:build peers

#include "lanes.h"

typedef struct {
	const float *mass, *throttle, *heading[3];
	float *fuel, *pos[3], *vel[3];
} columns;

// gcc vectorizes this loop, which -fopt-info-vec confirms.
static inline void fly(columns c, flight_rules rules, size_t first, size_t count) {
#pragma GCC ivdep
#pragma GCC unroll 1
	for (size_t k = 0; k < count; k++) {
		size_t i = first + k;
		float left = c.fuel[i] - c.throttle[i] * rules.burn;
		left = left <= 0 ? rules.tank : left;
		float push = c.throttle[i] * rules.thrust / (c.mass[i] + left);
		c.fuel[i] = left;
		for (int axis = 0; axis < 3; axis++) {
			float vel = c.vel[axis][i] * rules.drag + c.heading[axis][i] * push;
			c.vel[axis][i] = vel;
			c.pos[axis][i] += vel * rules.seconds;
		}
	}
}

void peers_fly(size_t n, flight_rules rules, const float *restrict mass, float *restrict fuel,
	const float *restrict throttle, const float *restrict hx, const float *restrict hy, const float *restrict hz,
	float *restrict px, float *restrict py, float *restrict pz, float *restrict vx, float *restrict vy, float *restrict vz) {
	const columns c = {mass, throttle, {hx, hy, hz}, fuel, {px, py, pz}, {vx, vy, vz}};
	const float *const all[] = {mass, fuel, throttle, hx, hy, hz, px, py, pz, vx, vy, vz};
	enum { line = 64 / sizeof(float) };
	size_t row = 0;
	for (; row + line <= n; row += line) {
		for (size_t i = 0; i < sizeof all / sizeof *all; i++) fetch(all[i] + row, 4);
		fly(c, rules, row, line);
	}
	fly(c, rules, row, n - row);
}
