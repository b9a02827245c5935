#ifndef PEERS_WORKLOAD_H
#define PEERS_WORKLOAD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct workload workload;

// workload_new returns NULL if it has no such operation or EnTT's ids cannot count to n.
workload *workload_new(const char *op, const uint32_t *order, size_t n);
double workload_pass(workload *w);
void workload_reset(workload *w);
size_t workload_state(workload *w, double *rows);
void workload_free(workload *w);

#ifdef __cplusplus
}
#endif

#endif
