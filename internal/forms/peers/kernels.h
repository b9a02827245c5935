// The kernels of the forms named c. No two columns may overlap.
#ifndef PEERS_KERNELS_H
#define PEERS_KERNELS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
	float burn, tank, thrust, drag, seconds;
} flight_rules;

// peers_fly takes n rockets through one tick.
void peers_fly(size_t n, flight_rules rules, const float *restrict mass, float *restrict fuel,
	const float *restrict throttle, const float *restrict hx, const float *restrict hy, const float *restrict hz,
	float *restrict px, float *restrict py, float *restrict pz, float *restrict vx, float *restrict vy, float *restrict vz);

typedef struct {
	float drag, fall, seconds;
} spark_rules;

// A burst has the layout of scenarios.ParticleBurst.
typedef struct {
	float pos[3], vel[3];
	uint32_t count;
} burst;

// peers_spark takes n particles through one tick. The bursts must replace the dead
// exactly, and the spray be whole vectors.
void peers_spark(size_t n, spark_rules rules, float *px, float *py, float *pz, float *vx, float *vy, float *vz,
	int32_t *life, uint32_t *id, const burst *bursts, size_t burst_count, const uint8_t *lives, uint32_t first_id,
	const float *spray_x, const float *spray_y, const float *spray_z);

// peers_scene composes the transforms of rows 1 to composed-1. It then culls the
// first culled spheres, and returns how many ids it wrote to visible.
size_t peers_scene(size_t composed, size_t culled, const uint32_t *parent, const float *local, float *world,
	float *x, float *y, float *z, const float *radius, const uint32_t *id, const float *planes, uint32_t *visible);

#endif
