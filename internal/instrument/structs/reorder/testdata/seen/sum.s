#include "go_asm.h"

// It is only read, and never assembled.
TEXT ·sum(SB), 0, $byConstant__size-8
	RET
