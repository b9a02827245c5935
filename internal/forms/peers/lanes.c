//go:build peers

#include "lanes.h"

#if LANES < 16

uint8_t pack_orders[1 << LANES][LANES];

__attribute__((constructor)) static void fill_pack_orders(void) {
	for (int mask = 0; mask < 1 << LANES; mask++) {
		for (int lane = 0, count = 0; lane < LANES; lane++) {
			if (mask >> lane & 1) pack_orders[mask][count++] = lane;
		}
	}
}

#endif
